"""`--field all`: the results at a table of each of a game's shipped packs, worst first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ruleplay.arena.summary import Summary, aligned, label, written
from ruleplay.core.contract.game import Json
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.offline.audience import is_model_pack
from ruleplay.stats.results import MEAN, WIN_RATE


def every_opponent(game: str) -> list[Pack]:
    """The `model` pack is only a seat for a language model."""
    packs = (load_pack(path.stem, game) for path in shipped_packs(game))
    return [pack for pack in packs if not is_model_pack(pack.source)]


@dataclass(frozen=True, slots=True)
class EveryField:
    summaries: Sequence[Summary]
    complete: bool

    @property
    def worst_first(self) -> list[Summary]:
        """For the last pack, which is the one that was edited."""
        return sorted(self.summaries, key=lambda each: each.standings.merit(-1, each.metric))

    def as_json(self) -> Json:
        first, fields = self.summaries[0], [each.as_json() for each in self.worst_first]
        about = {"game": first.contest.game_name, "metric": first.metric, "complete": self.complete}
        return about | {"fields": fields}

    def as_text(self) -> str:
        first = self.summaries[0]
        ending = "" if self.complete else " (stopped early)"
        heading = first.heading(f"each opponent in turn, worst {label(first.metric)} first{ending}")
        return f"{heading}\n\n{aligned(list(self._rows()))}"

    def _rows(self) -> Iterator[list[str]]:
        names, metric = self.summaries[0].names, self.summaries[0].metric
        measures, is_paired = dict.fromkeys([metric, MEAN, WIN_RATE]), len(names) > 1
        verdict_head = [f"against {names[0]}"] * is_paired
        yield ["Field", *["pack"] * is_paired, "episodes", *map(label, measures), *verdict_head]
        for each in self.worst_first:
            for pack, name in enumerate(names):
                who = ["" if pack else each.contest.field[0].name, *[name] * is_paired]
                figures = [written(each.standings.estimate(pack, measure)) for measure in measures]
                verdict = [each.finding(pack) or ""] * is_paired
                yield [*who, f"{each.standings.episodes:,}", *figures, *verdict]
