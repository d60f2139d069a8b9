"""How many questions a pack puts to its model in a game against the default field, and how long they are.

The stand-in for the model always agrees with the rules, and restates nothing.
"""

from statistics import fmean

from ruleplay import load_pack, play_game
from ruleplay.core.advice import Answer, Question

GAMES = 30


def lengths_asked(name: str, seed: int) -> list[int]:
    lengths = []

    def agreeing(question: Question) -> Answer:
        lengths.append(len(question.prompt) + sum(map(len, question.candidates)))
        return Answer(pick=0)

    play_game([load_pack(name)], seed, advisor=agreeing)
    return lengths


if __name__ == "__main__":
    for name in (f"{game}/{pack}" for game in ("nomic", "rumor", "cah") for pack in ("model", "champion")):
        games = [lengths_asked(name, seed) for seed in range(GAMES)]
        calls = f"{fmean(map(len, games)):4.1f} calls a game, at most {max(map(len, games)):2}"
        print(f"{name:<16}{calls}; {fmean(map(sum, games)):6,.0f} characters a game")
