"""What an advisor's restatement of a message is held to."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files

from ruleplay.games.rumor.reader.statements import Message, Statement
from ruleplay.kit import Gist

# Room for all ten clues, each with its witness.
LONGEST_RESTATEMENT = 600


def guide() -> str:
    return (files("ruleplay.games.rumor") / "data" / "restating.txt").read_text(encoding="utf-8")


def gist_of(text: str, speaker: str, read: Callable[[str, str], Message]) -> Gist:
    """A restatement must have every cog and answer that a statement has, and may have any in the text."""
    message = read(text, speaker)
    stated = {word for each in message.statements for word in (each.about, each.side, each.via) if word}
    return Gist(
        unsure=message.unsure,
        passed_over=tuple(
            part for part in message.unread if not any(part in each for each in message.unsure)
        ),
        read=tuple(dict.fromkeys(_in_words(each) for each in message.statements if each.sure)),
        mentions=frozenset(stated - {speaker}),
        implied=message.mentions | {speaker} if message.unsure else frozenset({speaker}),
    )


def merged(original: Message, restated: Message) -> Message:
    """What the grammar was sure of, and the advisor's reading of the rest, which is a guess too."""
    sure = [each for each in original.statements if each.sure]
    known = set(map(_in_words, sure))
    # The wording is the advisor's, so it must not pass for one of the set forms.
    guessed = (
        replace(each, sure=False, form=each.form and "my_clue_other")
        for each in restated.statements
        if _in_words(each) not in known
    )
    return replace(original, statements=(*sure, *guessed))


def _in_words(each: Statement) -> str:
    count = None if each.count is None else f"{each.count} of {each.total}"
    details = filter(None, (each.about, each.side, count, each.via and f"via {each.via}"))
    return f"{each.kind}: {', '.join(details)}."
