"""The options that name a model, and the advisor that they turn into."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from ruleplay.advising import TimedAdvisor, would_ask
from ruleplay.cli.option_groups import Without
from ruleplay.cli.terminal import warn
from ruleplay.core.advice import Advisor
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.live.secrets import Secrets
from ruleplay.offline.audience import Audience, is_model_pack
from ruleplay.process.optional_libraries import require_extra

PLATFORM_CALLS_A_MINUTE = 30

URL_OPTION = typer.Option(
    "--advisor", metavar="URL", help="An OpenAI-compatible server, such as http://localhost:11434/v1"
)
NAME_OPTION = typer.Option("--model", metavar="NAME", help="The advisor's model")
TokensOption = Annotated[
    int | None,
    typer.Option(
        "--advisor-tokens",
        min=1,
        metavar="N",
        envvar="RULEPLAY_ADVISOR_TOKENS",
        help="The most tokens that the model may spend on an answer, its thinking included",
    ),
]
EffortOption = Annotated[
    str | None,
    typer.Option(
        "--advisor-effort",
        metavar="LEVEL",
        envvar="RULEPLAY_ADVISOR_EFFORT",
        help="How hard a reasoning model thinks, such as none, low or high",
    ),
]
AudienceOption = Annotated[
    Audience | None,
    typer.Option(
        "--advisor-for",
        case_sensitive=False,
        help="Whom the model advises",
        show_default="the `model` packs if any is seated, or else your pack",
    ),
]
CacheOption = Annotated[
    Path | None,
    typer.Option(
        "--advisor-cache",
        metavar="FILE",
        envvar="RULEPLAY_ADVISOR_CACHE",
        help="Where the model's answers are kept, so that a run repeats",
        show_default="~/.cache/ruleplay/answers.sqlite",
    ),
]


@dataclass(frozen=True, slots=True)
class ModelOptions:
    url: Annotated[str | None, URL_OPTION] = None
    name: Annotated[str | None, NAME_OPTION] = None
    audience: AudienceOption = None
    cache: CacheOption = None
    tokens: TokensOption = None
    effort: EffortOption = None

    def refuse_lone_name(self) -> None:
        if self.name and not self.url:
            raise UserError("--model needs --advisor URL, the address of the model's server")


UncachedModelOptions = Annotated[ModelOptions, Without("cache")]
OneSeatModelOptions = Annotated[ModelOptions, Without("audience", "cache")]


def audience_among(
    own: Sequence[Pack], field: Sequence[Pack], asked: Audience | None, has_advisor: bool
) -> Audience:
    """It warns of a model with no one to advise, and of a `model` pack with no model."""
    if asked and not has_advisor:
        raise UserError("--advisor-for needs --advisor URL, the address of the model's server")
    seated = [(pack, is_own) for group, is_own in ((own, True), (field, False)) for pack in group]
    models = [pack for pack, _ in seated if is_model_pack(pack.source)]
    audience = asked or (Audience.MODEL if models else Audience.PACK if own else Audience.FIELD)
    advised = [pack for pack, is_own in seated if has_advisor and audience.includes(pack.source, is_own)]
    if has_advisor and not advised:
        raise UserError(f"--advisor-for {audience}: no such pack is seated")
    for name in dict.fromkeys(pack.name for pack in advised if not would_ask(pack)):
        warn(f"no decision in {name} has `advisor:` bounds, so the model is never asked")
    for name in dict.fromkeys(pack.name for pack in models if pack not in advised):
        warn(f"{name} has no model to ask, so its rules play alone; see --advisor")
    return audience


def advisor_key(secrets: Secrets) -> str:
    key = os.environ.get("RULEPLAY_ADVISOR_KEY", "").strip()
    secrets.add(key)
    return key


def check_model(url: str, model: str, key: str, secrets: Secrets) -> None:
    _check_url(url)
    if not model:
        raise UserError("an advisor needs --model NAME")
    if not (key.isascii() and key.isprintable()):
        raise UserError("RULEPLAY_ADVISOR_KEY holds a character that no key has")
    require_extra("httpx2", "advisor", "an advisor")
    secrets.add_url(url)


def warn_of_platform_model(asked: str | None, cause: str) -> None:
    """Unless it is the one that is asked, under whatever address."""
    if _platform("MODEL") not in ("", asked):
        warn(f"the model in COWORLD_LLM_MODEL is not asked, as {cause}")


def _platform(setting: str) -> str:
    return os.environ.get(f"COWORLD_LLM_{setting}", "").strip()


def configured_advisor(model: ModelOptions, secrets: Secrets) -> TimedAdvisor | None:
    """The advisor that the options name, or else the platform's, or none."""
    key, endpoint = advisor_key(secrets), _platform("ENDPOINT")
    if not (model.url or endpoint):
        model.refuse_lone_name()
        warn_of_platform_model(None, "COWORLD_LLM_ENDPOINT is not set; set it, or give --advisor and --model")
        return None
    if model.name:
        warn_of_platform_model(model.name, "--model names another")
    if model.url:
        return _advisor(model, key, secrets)
    url = endpoint.rstrip("/").removesuffix("/v1") + "/v1"
    platform = replace(model, url=url, name=model.name or _platform("MODEL"))
    try:
        # The platform takes no key, so one that is set was meant for another server.
        return _advisor(platform, "", secrets, hosted=True)
    except UserError as error:
        # A hosted seat is never restarted, and plays well enough alone.
        warn(f"COWORLD_LLM_ENDPOINT is not used: {error}")
        return None


def _advisor(model: ModelOptions, key: str, secrets: Secrets, hosted: bool = False) -> TimedAdvisor:
    url, name, tokens, effort = model.url or "", model.name or "", model.tokens, model.effort
    check_model(url, name, key, secrets)

    def load() -> Advisor:
        from ruleplay_advisors.chat import ChatAdvisor

        limit = PLATFORM_CALLS_A_MINUTE if hosted else None
        advisor = ChatAdvisor(
            url, name, key, tokens=tokens, effort=effort, calls_a_minute=limit, secrets=secrets, warn=warn
        )
        # The platform's models are always loaded, and its calls are counted.
        if not hosted:
            advisor.client.warm_up().add_done_callback(lambda warming: timed.report(warming.result()))
        return advisor

    timed = TimedAdvisor(load, warn)
    return timed


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UserError("the advisor's URL is not of the form http://HOST:PORT/v1 or https://...")
    if "@" in parts.netloc:
        raise UserError("the advisor's URL holds a login; put the key in RULEPLAY_ADVISOR_KEY instead")
