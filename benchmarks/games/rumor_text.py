"""CPU time to build the Rumor parser, and to read ledger messages that it has not seen."""

from random import Random
from time import process_time

from ruleplay.games.rumor.protocol.frames import COGS
from ruleplay.games.rumor.reader.messages import prepare, read_message

OPTIONS = ("FLOODED", "DRY")
MESSAGES = 3000


def ledger(random: Random) -> str:
    cogs = random.sample(COGS, 9)
    entries = [f"{cog} {random.choice(OPTIONS)}" for cog in cogs]
    direct, relayed, hearsay = (", ".join(entries[start : start + 3]) for start in (0, 3, 6))
    return (
        f"My clue says {random.choice(OPTIONS)}. Told me directly: {direct}. Via {cogs[0]}: {relayed}. "
        f"Second-hand: {hearsay}. I suspect {cogs[4]}, {cogs[7]}. I lean {random.choice(OPTIONS)}."
    )


if __name__ == "__main__":
    random = Random(0)
    texts = [ledger(random) for _ in range(MESSAGES)]
    start = process_time()
    prepare("")
    built = process_time()
    read_message(texts[0], "Widget", OPTIONS)
    warmed = process_time()
    for text in texts[1:]:
        read_message(text, "Widget", OPTIONS)
    each = (process_time() - warmed) / (MESSAGES - 1)
    print(f"build {(built - start) * 1e3:.0f} ms, first message {(warmed - built) * 1e3:.1f} ms")
    print(f"{each * 1e3:.2f} ms a message of {sum(map(len, texts)) // MESSAGES} characters")
