"""Plays each text of a bank by its own meaning and by our reading of it, with the same dice, and compares.

    python benchmarks/league/nomic_reading.py [BANK.py] [--show] [--cases]

A bank pairs prose with a function that says what the prose means. `nomic_table.py` has the form of a bank
and its own copy of the game.
"""

import argparse
import json
import runpy
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from nomic_table import BANK, Game, Template

from ruleplay.games.nomic.model.effects import SEATS, Dice
from ruleplay.games.nomic.model.evaluation import NOBODY, GameState, GameTurn
from ruleplay.games.nomic.model.rulebook import Change, Rulebook
from ruleplay.games.nomic.model.turn_order import AFTER_THE_DEBATE, finish, is_over, play_turn
from ruleplay.games.nomic.reader.plain_english import in_words

POSITIONS, GAMES = 6, 6


class LoadedDice:
    """All the dice of a turn fall alike, so both games get the same rolls in whatever order they ask."""

    def __init__(self, rng: Random) -> None:
        self.height, self.lucky = rng.random(), rng.choice(SEATS)
        self.asked = 3

    def random(self) -> float:
        # The bank's game draws the windfall's seat third.
        self.asked += 1
        return (self.lucky + 0.5) / 3 if self.asked == 3 else self.height

    def randint(self, low: int, high: int) -> int:
        return low + int(self.height * (high - low + 1))

    def shuffle(self, items: list[Any]) -> None:
        items[:] = items[self.lucky :] + items[: self.lucky]

    def choice(self, options: Any) -> Any:
        return options[self.lucky % len(options)]

    def roll(self, _draw: object, dice: Dice, _is_loss: bool) -> int:
        return dice.count * self.randint(1, dice.sides)

    def pick(self, _draw: object) -> list[bool]:
        return [seat == self.lucky for seat in SEATS]


def difference(game: Any, proposed: Any, change: Change, rng: Random) -> float:
    """The largest gap between the two games' scores for any seat, at the end of any turn."""
    state, gap = GameState(list(game.points), game.threshold, {}), 0
    ayes = {game.proposer, proposed.v.q, rng.choice(SEATS)}
    while not game.over:
        game.rng = dice = LoadedDice(rng)
        if not proposed:
            game.begin_turn()
            ayes = {game.proposer, rng.choice(SEATS), rng.choice(SEATS)}
            state.windfall, state.lucky = 0, NOBODY
            play_turn(
                change.provisions,
                state,
                GameTurn.of_one_game(game.turn, game.proposer, (), dice),
                "turn_start",
            )
        dice.asked = 0
        game.finish_turn(proposed, ayes)
        now, proposed = GameTurn.of_one_game(game.turn, game.proposer, ayes, dice), None
        play_turn(change.provisions, state, now, *AFTER_THE_DEBATE)
        if game.over != bool(is_over(state, max) or game.turn >= game.last_turn):
            return max(gap, 5)
        if game.over:
            wins = finish(change.provisions, state, now)
            gap = max(gap, 5 * ([seat for seat in SEATS if wins[seat]] != sorted(game.winners)))
        gap = max(gap, *(abs(ours - theirs) for ours, theirs in zip(state.points, game.points, strict=True)))
    return gap


def trial(template: Template, rng: Random) -> tuple[Change, float, int] | None:
    """The worst reading of the text in some positions that suit it, and by how many points it was out."""
    book, tried = Rulebook.published(), []
    for _ in range(400):
        turn = rng.randint(1, 9)
        game = Game(rng, 15, [rng.randint(9, min(33, 5 + 5 * turn)) for _ in SEATS], turn)
        if proposed := template.draw(game, (game.proposer + rng.choice((1, 2))) % 3, rng):
            change = Change(book, book.resolve(proposed.text), game.proposer, turn, 301)
            gaps = [difference(game.fork(rng.randrange(10**6)), proposed, change, rng) for _ in range(GAMES)]
            tried.append((change, sum(gaps) / GAMES, game.proposer))
        if len(tried) == POSITIONS:
            break
    return max(tried, key=lambda each: (each[1] > 0, each[0].reading.understood, each[1]), default=None)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("bank", type=Path, nargs="?", default=Path(__file__).with_name("nomic_bank.py"))
    options.add_argument(
        "--show", action="store_true", help="print each text that was not read exactly and rightly"
    )
    options.add_argument(
        "--cases", action="store_true", help="print the texts that played alike, as JSON lines"
    )
    args = options.parse_args()
    runpy.run_path(str(args.bank))
    counts = Counter[str]()
    for number, template in enumerate(BANK):
        if not (result := trial(template, Random(number))):
            continue
        change, gap, _ = result
        reading = change.reading
        verdict = f"{'understood' if reading.understood else 'guess'}_{'wrong' if gap else 'right'}"
        counts.update(("texts", verdict))
        meaning = [in_words(effect) for effect in reading.likeliest]
        if args.cases and verdict == "understood_right" and not reading.edits:
            print(json.dumps({"text": reading.text, "means": meaning}, ensure_ascii=False))
        elif args.show and verdict != "understood_right":
            print(f"{number} {verdict}, out by {gap:.1f}: {reading.text}", *meaning, sep="\n    = ")
            print(*(f"    ? {clause}\n" for clause in reading.unread), end="")
    print(json.dumps(dict(sorted(counts.items()))), file=sys.stderr if args.cases else sys.stdout)


if __name__ == "__main__":
    main()
