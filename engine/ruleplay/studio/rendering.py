"""The studio's views as HTML. A link or a button with `act` calls the page's action of that name."""

import json
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from ruleplay.explain.words import what_decided
from ruleplay.report.rendering import page_templates, printable_page


def _act(name: str, *arguments: object) -> Markup:
    return Markup('data-act="{}"').format(json.dumps([name, *arguments]))


@cache
def templates() -> Environment:
    found = page_templates("ruleplay.studio")
    found.globals |= {"act": _act, "what_decided": what_decided}
    return found


def rendered(template: str, **values: object) -> Markup:
    return Markup(printable_page(templates().get_template(template).render(values)))
