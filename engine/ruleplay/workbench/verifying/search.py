"""Hunts for flaws in games, and in situations varied to turn each comparison the other way."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from pydantic import BaseModel

from ruleplay.core.contract.game import Json
from ruleplay.core.errors import Place, Problem, UserError
from ruleplay.core.loading.files import own_examples, read_pack_files, shipped_packs
from ruleplay.core.loading.yaml_reader import unlocated
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat
from ruleplay.explain.as_example import example_yaml
from ruleplay.offline.playing import LocalTable, line_up, referee_options
from ruleplay.workbench.checking.dead_rules import dead_rules
from ruleplay.workbench.verifying.flaws import Flaw, Scenario, WatchedSeat, play_scenario
from ruleplay.workbench.verifying.probes import Aim, Nearness, probed, probed_rulebooks
from ruleplay.workbench.verifying.shrinking import shrunk
from ruleplay.workbench.verifying.variation import Trail, Variator

SECONDS = 20.0
SECONDS_AFTER_A_FAILURE, SECONDS_TO_SHRINK = 1.0, 4.0
SITUATIONS_A_GAME, SEEDS_FROM_A_GAME, TRIES_AN_AIM = 150, 6, 12


@dataclass(frozen=True, slots=True)
class Finding:
    flaw: Flaw
    example: str
    """YAML for the pack's `examples`, or else a comment that says in which game it happened."""


@dataclass(slots=True)
class Verification:
    tried: int = 0
    games: int = 0
    failures: list[Finding] = field(default_factory=list)
    saves: list[Finding] = field(default_factory=list)
    """Where only a `never` kept the pack from a move."""
    dead: list[Problem] = field(default_factory=list)
    """Rules that can be shown never to fire."""
    unfired: list[Problem] = field(default_factory=list)


@dataclass(slots=True)
class _Lead:
    """The scenario that came nearest to an aim."""

    scenario: Scenario
    near: Nearness
    turns: int = 0
    """How often it has been varied since it last came nearer."""
    telling: list[Trail] = field(default_factory=list)


def verify_pack(
    pack: Pack, *, seconds: float = SECONDS, seed: int = 0, most: int | None = None
) -> Verification:
    """A seed always tries the same situations in the same order, until `seconds` or `most` of them."""
    return _Search(pack, seed, time.monotonic() + seconds, most).run()


class _Search:
    def __init__(self, pack: Pack, seed: int, deadline: float, most: int | None) -> None:
        self.pack, self.linker = probed(pack)
        self.random, self.deadline, self.most = Random(seed), deadline, most
        self.own_files = pack.source.own_files
        self.lines = {file.name: file.text.split("\n") for file in pack.source.files}
        self.variator = Variator(pack.game.situation.model_json_schema(), self.random, *_constants(pack))
        self.result = Verification(
            dead=[each for each in dead_rules(pack) if each.place.file in self.own_files]
        )
        self.leads: dict[Aim, _Lead] = {}
        self.corpus: list[Scenario] = []
        self.found: dict[Flaw, tuple[Flaw, Scenario | str]] = {}
        self.fired: set[str] = set()

    def run(self) -> Verification:
        seeds = list(self._written_scenarios())
        for scenario in seeds:
            self.variator.learn(scenario.given)
        for position, scenario in enumerate(seeds):
            if (position < len(self.pack.game.decisions) or self._has_time()) and self._try(scenario):
                self.corpus.append(scenario)
        lineup = line_up([self.pack]) if self.pack.game.has_referee else []
        while self._has_time() and (lineup or self.corpus):
            if lineup and (self.result.tried >= self.result.games * SITUATIONS_A_GAME or not self.corpus):
                self._play_game(lineup)
            else:
                self._pursue()
        for flaw, origin in self.found.values():
            findings = self.result.saves if flaw.harm == "saved" else self.result.failures
            findings.append(Finding(flaw, origin) if isinstance(origin, str) else self._finding(flaw, origin))
        self.result.unfired = list(self._unfired())
        return self.result

    def _has_time(self) -> bool:
        return time.monotonic() < self.deadline and (self.most is None or self.result.tried < self.most)

    def _written_scenarios(self) -> Iterator[Scenario]:
        """The default situation, and the examples of this pack and of the game's shipped ones."""
        game = self.pack.game
        yield from (Scenario(name, _dumped(game.situation())) for name in game.decisions)
        packs = (read_pack_files(str(path), game.name) for path in shipped_packs(game.name))
        shipped = (example for each in packs for example in own_examples(each.source, each.specs))
        for example in (*self.pack.spec.examples, *shipped):
            with suppress(ValueError, UserError):
                given = game.situation.model_validate(unlocated(example.given) or {})
                if example.decision in game.decisions:
                    yield Scenario(str(example.decision), _dumped(given))

    def _try(self, scenario: Scenario) -> bool:
        """False if it could not be played."""
        self.linker.nearest.clear()
        self.result.tried += 1
        if not (seat := play_scenario(self.pack, self.linker, scenario)):
            self.linker.nearest.clear()
            return False
        is_new = not seat.fired <= self.fired
        self.fired |= seat.fired
        for flaw in seat.flaws:
            self._note(flaw, scenario)
        for aim, near in self.linker.nearest.items():
            lead = self.leads.setdefault(aim, _Lead(scenario, near))
            if near.distance < lead.near.distance:
                lead.scenario, lead.near, lead.turns = scenario, near, lead.turns // 2
                is_new |= not near.distance
        if is_new:
            self.corpus.append(scenario)
        return True

    def _note(self, flaw: Flaw, origin: Scenario | str) -> None:
        if flaw not in self.found or (isinstance(self.found[flaw][1], str) and not isinstance(origin, str)):
            self.found[flaw] = flaw, origin
        if flaw.harm != "saved":
            self.deadline = min(self.deadline, time.monotonic() + SECONDS_AFTER_A_FAILURE)

    def _pursue(self) -> None:
        """Works on the unmet aim that has had the fewest turns. Those of the pack's own file come first."""
        unmet = [aim for aim, lead in self.leads.items() if lead.near.distance]
        own = [aim for aim in unmet if self.linker.places[aim[0]].file in self.own_files]
        if not unmet or self.random.random() < 0.2:
            return self._wander()
        aims = own if own and self.random.random() < 0.8 else unmet
        aim = min(aims, key=lambda aim: self.leads[aim].turns + self.random.random())
        return self._close_in(aim, self.leads[aim])

    def _close_in(self, aim: Aim, lead: _Lead) -> None:
        lead.turns += 1
        named, scenario, near = self._words_at(self.linker.places[aim[0]]), lead.scenario, lead.near
        # A lead that is stuck may have to get worse before it gets better.
        may_worsen = lead.turns > 2 and self.random.random() < 0.5
        for _ in range(TRIES_AN_AIM):
            if not (lead.near.distance and self._has_time()):
                return
            given, trail = self.variator.varied(scenario.given, near, lead.telling, named)
            if self.random.random() < 0.1:
                given, trail = self._crossed(scenario.given), ()
            self._try(scenario._replace(given=given))
            if not (now := self.linker.nearest.get(aim)):
                continue
            is_level = now.distance == near.distance
            if trail and not is_level and trail not in lead.telling:
                lead.telling.append(trail)
            if now.distance <= near.distance or may_worsen:
                scenario, near, may_worsen = scenario._replace(given=given), now, may_worsen and is_level
                if near.distance == lead.near.distance and _size(scenario) < _size(lead.scenario) + 20:
                    lead.scenario = scenario

    def _crossed(self, given: Json) -> Json:
        """With some fields of another scenario that did something new."""
        other = self.random.choice(self.corpus).given
        return given | {name: value for name, value in other.items() if self.random.random() < 0.25}

    def _words_at(self, place: Place) -> set[str]:
        """Those of a rule's first lines, as a fact often has the name of the field that sets it."""
        lines = self.lines.get(place.file, [])[place.line - 1 : place.line + 4]
        return set(re.findall(r"\w+", " ".join(lines)))

    def _wander(self) -> None:
        scenario = self.random.choice(self.corpus)
        if self.random.random() < 0.3:
            scenario = scenario._replace(decision=self.random.choice(list(self.pack.game.decisions)))
        for _ in range(TRIES_AN_AIM):
            varied = scenario._replace(given=self.variator.varied(scenario.given)[0])
            if self._has_time() and self._try(varied):
                scenario = varied

    def _play_game(self, lineup: list[Pack]) -> None:
        """The pack takes each seat in turn, against the game's usual opponents."""
        game, seed = self.pack.game, self.random.randrange(10**6)
        number = self.result.games % len(lineup)
        self.result.games += 1
        watched = WatchedSeat(self.pack, self.linker)
        seats = [Seat(pack) for pack in lineup[1:]]
        seats.insert(number, watched)
        LocalTable(game.referee_class()(seed, referee_options(game, {})), dict(enumerate(seats))).play()
        self.fired |= watched.fired
        met = [(decision, Scenario(decision.kind, _dumped(given))) for decision, given in watched.met]
        for flaw in [each for each in dict.fromkeys(watched.flaws) if each not in self.found]:
            self._note(flaw, f"# In the offline game with seed {seed}, from seat {number}.\n")
            for decision, scenario in met:
                if flaw.decision is None or flaw.decision is decision:
                    memory = {name: decision.values[name] for name in self.pack.memories}
                    if self._shown(flaw, scenario._replace(memory=memory)):
                        self._note(flaw, scenario._replace(memory=memory))
        for _, scenario in met:
            self.variator.learn(scenario.given)
        for _, scenario in self.random.sample(met, min(len(met), SEEDS_FROM_A_GAME)):
            if self._try(scenario):
                self.corpus.append(scenario)

    def _shown(self, flaw: Flaw, scenario: Scenario) -> Flaw | None:
        seat = play_scenario(self.pack, self.linker, scenario)
        return next((each for each in seat.flaws if each == flaw), None) if seat else None

    def _finding(self, flaw: Flaw, scenario: Scenario) -> Finding:
        model = self.pack.game.situation
        until = time.monotonic() + SECONDS_TO_SHRINK / len(self.found)
        scenario = shrunk(
            scenario._replace(given=_dumped(model.model_validate(scenario.given), brief=True)),
            lambda simpler: bool(self._shown(flaw, simpler)),
            lambda: time.monotonic() < until,
        )
        flaw = self._shown(flaw, scenario) or flaw
        is_save = flaw.harm == "saved"
        example = {
            "name": f"{flaw.culprit} {'holds' if is_save else 'does not fail'}",
            "decision": scenario.decision,
            "given": _dumped(model.model_validate(scenario.given), brief=True),
            "memory": {name: self.pack.memories[name].rows(held) for name, held in scenario.memory.items()},
            "set": dict(self.pack.source.overrides),
            "expect": {"choice": flaw.decision.choice} if is_save and flaw.decision else {"source": "rules"},
        }
        return Finding(flaw, example_yaml(example))

    def _unfired(self) -> Iterator[Problem]:
        places = {rule.place: rule.id for rulebook in probed_rulebooks(self.pack) for rule in rulebook.rules}
        places |= {text.place: text.id for plan in self.pack.decisions.values() for text in plan.texts}
        for place, name in places.items():
            is_dead = any(each.message.startswith(f"`{name}`") for each in self.result.dead)
            if place.file in self.own_files and name not in self.fired and not is_dead:
                yield Problem(place, f"nothing that was tried fires `{name}`", severity="warning")


def _size(scenario: Scenario) -> int:
    return len(str(scenario.given))


def _dumped(situation: BaseModel, brief: bool = False) -> Json:
    return situation.model_dump(mode="json", by_alias=True, exclude_defaults=brief, warnings=False)


def _constants(pack: Pack) -> tuple[list[float], list[str]]:
    """The numbers and the short quoted texts in a pack's files."""
    text = "\n".join(file.text for file in pack.source.files)
    numbers = dict.fromkeys(map(float, re.findall(r"(?<![\w.])\d{1,4}(?:\.\d+)?(?!\w)", text)))
    words = dict.fromkeys(
        one or other for one, other in re.findall(r""""([^"{\n]{1,40})"|'([^'{\n]{1,40})'""", text)
    )
    return list(numbers), list(words)
