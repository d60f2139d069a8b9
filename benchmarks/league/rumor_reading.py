"""How many of the clues in model-labelled Rumor messages are read, and how many readings are right.

    python benchmarks/league/rumor_reading.py [FILES] [--show]

The grammar was fitted to the sets in rumor_messages/, but not to those in its folder unseen/.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from ruleplay.games.rumor.reader.messages import read_message


def counted(path: Path, show: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        speaker, expect = case["speaker"], case["expect"]
        stated = {
            (cog, side) for cog, side in {**expect["reports"], speaker: expect["own_clue"]}.items() if side
        }
        clues = [
            each
            for each in read_message(case["text"], speaker, tuple(case["options"])).statements
            if each.kind == "own_clue" or (each.kind == "report" and each.about != speaker)
        ]
        read = {(each.about, each.side) for each in clues}
        sure = {(each.about, each.side) for each in clues if each.sure}
        counts.update(stated=len(stated), read=len(read), sure=len(sure))
        counts.update(right=len(read & stated), sure_right=len(sure & stated))
        if show and read != stated:
            faults = {"missed": stated - read, "wrong": read - sure - stated, "SURE AND WRONG": sure - stated}
            found = (f"{name} {cog}={side}" for name, each in faults.items() for cog, side in sorted(each))
            print(f"{speaker}: {case['text']}\n    {', '.join(found)}")
    return counts


def summary(name: str, counts: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part] / max(1, counts[whole]):.1%}"

    return (
        f"{name}: {share('right', 'stated')} of {counts['stated']} clues read, "
        f"{share('right', 'read')} of readings right, {share('sure_right', 'sure')} of sure ones right, "
        f"{share('sure', 'read')} sure"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="default: every set in rumor_messages/")
    parser.add_argument("--show", action="store_true", help="print each message that is misread")
    given = parser.parse_args()
    paths = given.files or sorted(Path(__file__).with_name("rumor_messages").glob("*.jsonl"))
    sets = [(path.stem, counted(path, given.show)) for path in paths]
    if len(sets) > 1:
        sets.append(("all", sum((counts for _, counts in sets), Counter[str]())))
    print("\n".join(summary(*each) for each in sets))
