"""The model that `arena`, `blame` and `serve` seat. Its answers are cached, so that a run repeats."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ruleplay.arena.advised import Advising
from ruleplay.cli.advisor_options import (
    ModelOptions,
    advisor_key,
    audience_among,
    check_model,
    warn_of_platform_model,
)
from ruleplay.cli.terminal import complain, warn
from ruleplay.core.advice import Advisor
from ruleplay.core.contract.game_files import cache_folder
from ruleplay.core.pack import Pack
from ruleplay.live.secrets import Secrets


def cache_files(model: ModelOptions) -> list[Path]:
    """Those that no output may replace."""
    return [model.cache or cache_folder() / "answers.sqlite"] if model.url else []


def cached_advisor(model: ModelOptions) -> Advisor | None:
    model.refuse_lone_name()
    warn_of_platform_model(model.name, "this command takes its model only from --advisor and --model")
    if not model.url:
        return None
    name, secrets = model.name or "", Secrets()
    check_model(model.url, name, advisor_key(secrets), secrets)
    from ruleplay_advisors.cache import ReplyCache
    from ruleplay_advisors.repeatable import RepeatableAdvisor

    (path,) = cache_files(model)
    if not model.cache:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
    (replies := ReplyCache(path.absolute())).prepare()
    complain(f"The model's answers are kept in {path}, and are not asked for twice.")
    return RepeatableAdvisor(model.url, name, replies, advisor_key, warn, model.tokens, model.effort)


def advising_among(model: ModelOptions, own: Sequence[Pack], field: Sequence[Pack]) -> Advising | None:
    audience = audience_among(own, field, model.audience, has_advisor=bool(model.url))
    advisor = cached_advisor(model)
    return Advising(advisor, model.name or "", audience) if advisor else None
