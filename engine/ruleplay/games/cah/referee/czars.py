"""Czars that judge in place of the seats: those of data/czars.yaml, and any pack."""

import csv
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from math import fsum, log
from random import Random
from typing import Any

import yaml

from ruleplay.core.loading.files import SUFFIXES, PackSource, shipped_packs
from ruleplay.core.pack.installed import load_pack, shared_pack
from ruleplay.core.seat import Seat
from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.model.card_keys import card_key
from ruleplay.games.cah.model.jokes import Joke
from ruleplay.games.cah.model.ratings import shipped_table
from ruleplay.games.cah.reader.card_words import mean
from ruleplay.kit import Frame, UserError, suggest

SETTINGS: dict[str, Any] = yaml.safe_load(data_file("czars.yaml"))
KINDS = (*SETTINGS["tastes"], "hash")
"""Those that `mixed` draws from."""


@dataclass(frozen=True, slots=True)
class Judges:
    """Who judges, as plain data that a worker can be sent."""

    name: str
    pack: PackSource | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.name

    def czar(self, seat: int, rng: Random) -> "Czar":
        if self.pack:
            return PackCzar(self.pack, seat)
        if self.name == "model":
            return ModelCzar(rng)
        return FeatureCzar(rng.choice(KINDS) if self.name == "mixed" else self.name, rng)


def judges_named(name: object) -> Judges:
    if isinstance(name, Judges):
        return name
    name, simulated = str(name), ["seats", "model", "mixed", *KINDS]
    if name in simulated:
        return Judges(name)
    shipped = [path.stem for path in shipped_packs("cah")]
    if name not in shipped and not name.lower().endswith(SUFFIXES):
        hint = suggest(name, [*simulated, *shipped])
        raise ValueError(f"there is no czar `{name}`; {hint}; one of your own is a path that ends in .yaml")
    pack = load_pack(name, "cah")
    if "judge" not in pack.decisions:
        raise ValueError(f"{name} can't be a czar, as it has no rules under `decide: judge:`")
    return Judges(name, pack.source)


class Czar(ABC):
    kind: str

    @abstractmethod
    def choose(self, jokes: Sequence[Joke], request: Frame) -> Joke: ...

    def hear(self, frame: Frame) -> None:
        """What the whole table is told."""
        return


class PackCzar(Czar):
    def __init__(self, source: PackSource, seat: int) -> None:
        self.kind = source.name
        self._seat = Seat(shared_pack(source))
        self.hear({"type": "hello", "seat": seat})

    def hear(self, frame: Frame) -> None:
        self._seat.receive(frame)

    def choose(self, jokes: Sequence[Joke], request: Frame) -> Joke:
        [reply] = self._seat.receive(request)
        # Its fallback would pass for a taste, and spoil the results unnoticed.
        if (decision := self._seat.decisions[0]).source == "fallback":
            raise UserError(f"the czar {self.kind} could not judge: {decision.error}")
        return next(joke for joke in jokes if joke.entry == reply["winner_entry"])


def _gumbel(rng: Random) -> float:
    return -log(-log(rng.uniform(1e-12, 1 - 1e-12)))


@lru_cache(maxsize=1)
def _pick_bonuses() -> dict[tuple[str, str], float]:
    """By the keys of a prompt and a card."""
    first, last = (SETTINGS["model"][name] for name in ("first_pick", "last_pick"))
    cards = list(shipped_table("czar_ratings.csv"))
    bonuses = {}
    for row in csv.DictReader(data_file("czar_picks.csv").splitlines()):
        picks = row["picks"].split()
        for rank, number in enumerate(picks):
            bonus = first + (last - first) * rank / (len(picks) - 1)
            bonuses[card_key(row["prompt"]), cards[int(number)]] = bonus
    return bonuses


class ModelCzar(Czar):
    kind = "model"

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, jokes: Sequence[Joke], request: Frame) -> Joke:
        noise = SETTINGS["model"]["noise"]
        return max(jokes, key=lambda joke: model_appeal(joke) + noise * _gumbel(self._rng))


def model_appeal(joke: Joke) -> float:
    ratings, point = shipped_table("czar_ratings.csv"), SETTINGS["model"]["rating_point"]
    prompt, cards = card_key(joke.prompt.text), [card.key for card in joke.cards]
    return mean([point * ratings[card] + _pick_bonuses().get((prompt, card), 0) for card in cards])


def _hashed(*parts: object) -> float:
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:6]) / 2**48


class FeatureCzar(Czar):
    def __init__(self, kind: str, rng: Random) -> None:
        self.kind = kind
        self._rng = rng
        self._whim = rng.random()
        self._weights = [
            (name, weight * (1 + SETTINGS["spread"] * rng.uniform(-1, 1)))
            for taste in (SETTINGS["shared"], SETTINGS["tastes"].get(kind, {}))
            for name, weight in taste.items()
        ]

    def choose(self, jokes: Sequence[Joke], request: Frame) -> Joke:
        return max(jokes, key=self._score)

    def _score(self, joke: Joke) -> float:
        if self.kind == "hash":
            return _hashed(self._whim, joke.text)
        noise: float = SETTINGS["noise"] * _gumbel(self._rng)
        return fsum(weight * self._signal(name, joke) for name, weight in self._weights) + noise

    def _signal(self, name: str, joke: Joke) -> float:
        if name in joke.features:
            return joke.features[name]
        words = [word.base for card in joke.cards for word in card.words.lexemes]
        if name == "alliteration":
            return float(len({word[0] for word in words}) < len(words))
        if name == "hard_sounds":
            return mean([any(letter in word for letter in SETTINGS["hard_sounds"]) for word in words])
        return mean([_hashed(self._whim, word) < SETTINGS["pet_words"] for word in words])
