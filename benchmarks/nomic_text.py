"""CPU time to build the Nomic parser, and to read proposals that it has not seen."""

from time import process_time

from ruleplay.games.nomic.text import prepare, read_proposal

TYPICAL = "At the end of each turn, every player below the leader gains {n} points."
SENTENCES = {
    "read": "When a proposal passes, its proposer gains {n} points and each aye voter gains 1 point. ",
    "unread": "Each player whose name rhymes with orange rolls {n} dice and keeps the higher result. ",
}
REPEATS = 200


def milliseconds(template: str) -> float:
    start = process_time()
    for n in range(REPEATS):
        read_proposal(template.format(n=n))
    return (process_time() - start) * 1e3 / REPEATS


if __name__ == "__main__":
    start = process_time()
    prepare()
    print(f"build {(process_time() - start) * 1e3:.0f} ms")
    print(f"one sentence {milliseconds(TYPICAL):.2f} ms")
    for kind, sentence in SENTENCES.items():
        for count in (6, 30, 60):
            text = sentence * count
            print(f"{kind}, {len(text)} characters: {milliseconds(text):.1f} ms")
