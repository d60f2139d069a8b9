"""The options by which `arena`, `blame` and `serve` seat a model, whose answers they cache."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.advised import Advising
from ruleplay.cli.model import advisor_key, audience_among, check_model
from ruleplay.cli.terminal import complain, warn
from ruleplay.core.advice import Advisor
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.live.secrets import Secrets
from ruleplay.offline.advised_seats import Audience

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
class MeasuredModel:
    url: str | None
    model: str | None
    tokens: int | None
    effort: str | None
    cache: Path | None

    @property
    def files(self) -> list[Path]:
        """Those that no output may replace."""
        return [self.cache or _usual_cache()] if self.url else []

    def advisor(self) -> Advisor | None:
        if not self.url:
            if self.model:
                raise UserError("--model needs --advisor URL, the address of the model's server")
            return None
        secrets = Secrets()
        check_model(self.url, self.model or "", advisor_key(secrets), secrets)
        from ruleplay_advisors.cache import ReplyCache
        from ruleplay_advisors.repeatable import RepeatableAdvisor

        (path,) = self.files
        if not self.cache:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
        (replies := ReplyCache(path.absolute())).prepare()
        complain(f"The model's answers are kept in {path}, and are not asked for twice.")
        return RepeatableAdvisor(
            self.url, self.model or "", replies, advisor_key, warn, self.tokens, self.effort
        )

    def advising(self, own: Sequence[Pack], field: Sequence[Pack], asked: Audience | None) -> Advising | None:
        audience = audience_among(own, field, asked, has_advisor=bool(self.url))
        advisor = self.advisor()
        return Advising(advisor, self.model or "", audience) if advisor else None


def _usual_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ruleplay" / "answers.sqlite"
