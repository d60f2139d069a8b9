"""Who plays whom in each episode, and how one episode went for a pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import cycle, islice
from math import fsum
from typing import Self

from pydantic import BaseModel

from ruleplay.arena.advised import AdvisedSeat, Advising, GameAdvisor
from ruleplay.arena.sharing import SharedPlay, SharingSeat
from ruleplay.core.audit.log.arena_episode import ArenaEpisode, Kept
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Game
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.contract.referee import Outcome
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack, share_pack, shared_pack
from ruleplay.core.pack.signatures import signature_of
from ruleplay.core.seat import Seat
from ruleplay.offline.playing import LocalTable, check_game_of, referee_options, side_named
from ruleplay.stats.results import Measures, measures_of

MAX_EPISODES = 100_000_000
GAMES_PER_SEED = 10 * MAX_EPISODES


@dataclass(frozen=True, slots=True)
class Played:
    """One episode, for one of the packs under test."""

    measures: Measures
    opposed: frozenset[str]
    """The rates that only the other side earns, so that less is better."""
    score_range: tuple[float, float]
    """The lowest and the highest score at the table."""
    defaults: int
    fallbacks: int
    warning: str
    """The first thing that went wrong in the pack's own seats."""
    field_failures: int
    """The opponents' defaults and fallbacks, which would flatter the pack."""
    advice: Counter[str] | None = None
    """What became of the questions to a model, if there is one."""
    role: str = ""
    unanswered_for: str = ""
    """Why the model first gave no usable answer."""


@dataclass(frozen=True, slots=True)
class Contest:
    """Plain data, so that a worker needs no file. Its episodes count from 1."""

    game_name: str
    packs: tuple[PackSource, ...]
    field: tuple[PackSource, ...]
    options: BaseModel
    seed: int = 0
    side: str = ""
    """A role, if the pack under test takes every seat that has it."""
    advising: Advising | None = None
    series: str = ""
    """If set, workers keep this contest's play for later ones that differ from it only in their packs."""

    @classmethod
    def of(
        cls,
        packs: Sequence[Pack],
        field: Sequence[Pack] = (),
        *,
        seed: int = 0,
        side: str = "",
        options: Mapping[str, object] | None = None,
    ) -> Self:
        """With no field, the game's usual opponents play."""
        game = packs[0].game
        referee = game.referee_class()
        field = field or [load_pack(name, game.name) for name in game.opponents]
        check_game_of([*packs, *field], game)
        settings = referee_options(game, {**referee.arena_options, **(options or {})})
        side = side_named(game, referee(seed, settings), side)
        own, others = (tuple(map(share_pack, group)) for group in (packs, field))
        return cls(game.name, own, others, settings, seed, side)

    @property
    def game(self) -> Game:
        return get_game(self.game_name)

    def game_seed(self, episode: int) -> int:
        """Two contests with different seeds share no game."""
        return self.seed * GAMES_PER_SEED + episode - 1

    def opponents(self, episode: int, roles: Sequence[str]) -> dict[int, PackSource]:
        """The field, by seat. The pack under test takes the seats that are left."""
        seats = len(roles)
        if self.side:
            turn, places = episode - 1, [seat for seat in range(seats) if roles[seat] != self.side]
        elif getattr(self.options, "side", "") in set(roles) - {""}:
            # This option deals seat 0 its role, so the pack stays there.
            turn, places = episode - 1, list(range(1, seats))
        else:
            # The field moves on once the pack has been round the table, so each seat meets each order.
            turn, own = divmod(episode - 1, seats)
            places = [(own + step) % seats for step in range(1, seats)]
        return dict(zip(places, islice(cycle(self.field), turn % len(self.field), None), strict=False))

    def results(self, episode: int) -> list[Played]:
        shared = SharedPlay[Played]() if len(self.packs) > 1 else None
        if self.series:
            shared = _kept_play(self.series)
        return [self.play(pack, episode, shared=shared) for pack in self.packs]

    def play(
        self,
        pack: PackSource | Pack,
        episode: int,
        log: AuditLog | None = None,
        kept: Kept = "one game",
        shared: SharedPlay[Played] | None = None,
    ) -> Played:
        """The log gets the seats of the pack under test. `kept` is which of the run's games it gets."""
        tested, signature = pack if isinstance(pack, Pack) else shared_pack(pack), cache(signature_of)
        warnings: list[str] = []
        if shared and episode in shared.first_games:
            # If its seats would answer as the first pack's did, the game is the same, and needs no referee.
            played, paths = shared.first_games[episode]
            trying = partial(SharingSeat, tested, signature(tested), shared, warn=warnings.append)
            if all(trying(seat).plays_as(path) for seat, path in paths.items()):
                return played
        referee = self.game.referee_class()(self.game_seed(episode), self.options)
        opponents = self.opponents(episode, referee.roles)
        own = [seat for seat in range(len(referee.roles)) if seat not in opponents]
        advisor = GameAdvisor(self.advising.advisor, self.game_seed(episode)) if self.advising else None

        def seated(seat: int) -> Seat:
            is_own = seat in own
            its, warn = (tested, warnings.append) if is_own else (shared_pack(opponents[seat]), None)
            recorder = log.seat(seat) if log and is_own else None
            if self.advising and self.advising.audience.includes(its.source, is_own):
                return AdvisedSeat(its, log=recorder, advisor=advisor, warn=warn, host="referee")
            if shared and not recorder:
                return SharingSeat(its, signature(its), shared, seat, warn)
            return Seat(its, log=recorder, warn=warn, host="referee")

        seats = {seat: seated(seat) for seat in range(len(referee.roles))}
        if log:
            model, field = self.advising.model if self.advising else "", list(map(shared_pack, self.field))
            run = ArenaEpisode(episode, self.seed, field, self.side, model, kept)
            log.offline(self.game_seed(episode), self.options, [seat.pack for seat in seats.values()], run)
        outcome = LocalTable(referee, seats).play()
        if advisor:
            advisor.check()
        played = Played(
            measures=self._measures(outcome, own),
            opposed=frozenset(
                name
                for name, by_seat in outcome.rates.items()
                if self.side and not any(by_seat[seat][1] for seat in own)
            ),
            score_range=(min(outcome.scores), max(outcome.scores)),
            defaults=sum(outcome.defaults[seat] for seat in own),
            fallbacks=sum(seats[seat].fallbacks for seat in own),
            warning=warnings[0] if warnings else "",
            field_failures=sum(outcome.defaults[seat] + seats[seat].fallbacks for seat in opponents),
            advice=advisor.tally if advisor else None,
            role=referee.roles[own[0]],
            unanswered_for=advisor.cause if advisor else "",
        )
        if shared and shared.room and not (warnings or advisor or log):
            paths = {seat: each.path for seat in own if isinstance(each := seats[seat], SharingSeat)}
            shared.first_games.setdefault(episode, (played, paths))
        return played

    def _measures(self, outcome: Outcome, own: Sequence[int]) -> dict[str, tuple[float, float]]:
        measures = measures_of([outcome.scores[seat] for seat in own], [outcome.wins[seat] for seat in own])
        for name, by_seat in outcome.rates.items():
            if self.side:
                # A side plays for the whole table's rate, or against it. Each episode counts once.
                hits, tries = map(fsum, zip(*by_seat, strict=True))
                measures[name] = (hits / tries, 1.0) if tries else (0.0, 0.0)
            else:
                measures[name] = by_seat[own[0]]
        return measures


@lru_cache(maxsize=1)
def _kept_play(_series: str) -> SharedPlay[Played]:
    return SharedPlay()
