"""What a Rumor message is read into."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from ruleplay.kit import Fact

StatementKind = Literal[
    "own_clue", "report", "conflict", "position", "tally", "backing", "no_reports", "accusation", "vouch"
]
Form = Literal[
    "my_clue_says",
    "my_clue_is",
    "my_private_clue_is",
    "my_clue_label",
    "my_clue_other",
    "i_have",
    "ledger_me",
]
Route = Literal["direct", "hearsay", "unstated"]


@dataclass(slots=True, unsafe_hash=True)
class Statement:
    kind: Annotated[
        StatementKind,
        Fact(
            "`own_clue`: the speaker's clue. `report`: a cog's clue, passed on. `conflict`: either, when the "
            "message gives that cog both sides. `position`: a lean, vote or claim. `tally`: a count. "
            '`backing`: "so do 3 of the 4 reports I have". `no_reports`: "no reports yet". '
            "`accusation` and `vouch`: the cog is called a liar, or honest",
            example="own_clue",
        ),
    ]
    about: Annotated[str, Fact("The cog that it is about; the speaker if it names none", example="Bolt")]
    side: Annotated[str | None, Fact("The answer word, if it gives one", example="DRY")] = None
    form: Annotated[Form | None, Fact("How an own clue is worded", example="my_clue_says")] = None
    route: Annotated[
        Route, Fact("Whether the text marks a report as first-hand or as passed on", example="direct")
    ] = "unstated"
    via: Annotated[str | None, Fact("The cog that the text credits it to", example="Rivet")] = None
    count: Annotated[int | None, Fact("In a tally or backing, how many are for `side`", example=3)] = None
    total: Annotated[int | None, Fact("In a tally or backing, how many there are in all", example=4)] = None
    sure: Annotated[
        bool,
        Fact("False if it is the best guess at words that the grammar reads only in part", example=False),
    ] = True
    corrected: Annotated[
        bool, Fact('Whether `side` replaces a slip, as after "sorry, I meant" or "Correction:"', example=True)
    ] = False

    def renamed(self, names: Mapping[str, str]) -> "Statement":
        """With other names and answers. `replace` takes five times as long."""
        about, side, via = self.about, self.side, self.via
        return Statement(
            self.kind,
            names.get(about, about),
            side and names.get(side, side),
            self.form,
            self.route,
            via and names.get(via, via),
            self.count,
            self.total,
            self.sure,
            self.corrected,
        )


@dataclass(slots=True, unsafe_hash=True)
class Message:
    statements: tuple[Statement, ...]
    unread: tuple[str, ...]
    """The words that were not read, chatter included."""
    unsure: tuple[str, ...]
    """The sentences with a name or an answer that were not read exactly."""
    mentions: frozenset[str]
    """Every name and answer in the text."""
    unsure_at: tuple[range, ...]
    """Where the `unsure` sentences stand in the text."""
    unread_at: tuple[range, ...]
    """Where the `unread` words stand, and any sentence that is only filler."""
