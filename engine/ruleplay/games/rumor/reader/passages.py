"""What the grammar found in a run of words, with each word given by its place in the sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from lark import Token, Tree

from ruleplay.games.rumor.reader.statements import Form, Route
from ruleplay.games.rumor.reader.words import classes_of
from ruleplay.kit import Stretch, Word

UNREAD = "unread"
_NUMBERS = ("count", "opposed", "among", "score", "share")
_HOLDERS = ("member", "clue_holder", "pronoun")
# Phrases that do the work of a class of words.
_ACTS_AS = {"supposing": {"SUPPOSING", "ALTERING"}, "retraction": {"STRUCK", "UNASSERTING", "ALTERING"}}
_OTHERS = ("COG", "SECOND_PERSON", "THIRD_PERSON")


@dataclass(slots=True)
class Holder:
    """A cog that a clause speaks of."""

    place: int
    is_first_person: bool
    is_a_clue: bool
    """Whether the words stand for the cog's clue, as "mine" does, and not for the cog."""
    is_hedged: bool
    source: int | None
    route: Route | None


@dataclass(slots=True, eq=False)
class Passage:
    kind: str
    start: int
    end: int
    classes: frozenset[str]
    """Every class that any of its words has."""
    label: str = ""
    """The name after `->` in the production that matched."""
    terminals: frozenset[str] = frozenset()
    """The classes that the production took its words as."""
    rules: frozenset[str] = frozenset()
    """The rules that it is made of, apart from those inside a holder."""
    holders: list[Holder] = field(default_factory=list)
    model: Holder | None = None
    sides: tuple[int, ...] = ()
    sources: tuple[int, ...] = ()
    route: Route | None = None
    form: Form | None = None
    numbers: tuple[tuple[str, int], ...] = ()
    next: frozenset[str] = frozenset()
    """The classes of the word after it, if no pause comes first and that word is a loose end."""
    following: frozenset[str] = frozenset()
    """The same, for all the words up to the next pause."""
    is_exact: bool = True
    """Whether every word between the pauses round it is read, with no guess."""
    has_gap: bool = False
    """Whether it takes in words that the grammar does not know."""

    @property
    def is_hedged(self) -> bool:
        return "hedge" in self.rules

    @property
    def is_first_person(self) -> bool:
        return self.kind == "own_clue" or (len(self.holders) == 1 and self.holders[0].is_first_person)


def passage_of(span: Stretch, words: Sequence[Word], offset: int = 0) -> Passage:
    for token in _tokens(span.tree):
        token.start_pos = _place(token) + offset
    start, end = offset + span.start, offset + span.end
    nodes = [span.tree, *_nodes(span.tree)]
    rules = {str(node.data): node for node in nodes}
    terminals = frozenset(token.type for token in _tokens(span.tree, but=("note",)))
    has_gap = "LOOSE" in terminals or "gap" in rules
    return Passage(
        span.kind,
        start,
        end,
        classes_of(words[start:end]).union(_ACTS_AS.get(span.kind, ())),
        label=str(span.tree.data),
        terminals=terminals,
        rules=frozenset(rules),
        holders=[_holder(node, words) for node in nodes if node.data in _HOLDERS],
        model=_holder(rules["model"], words) if "model" in rules else None,
        sides=tuple(
            _place(each) for each in _tokens(span.tree, ("denied",)) if each.type in ("SIDE", "LETTER")
        ),
        sources=_cogs_in(nodes, "teller") or _cogs_in(nodes, "source"),
        route=_route(nodes),
        form=_form(rules),
        numbers=tuple((name, _place(next(_tokens(rules[name])))) for name in _NUMBERS if name in rules),
        is_exact=not has_gap and rules.keys().isdisjoint(("guessed", "elided")),
        has_gap=has_gap,
    )


def _form(rules: dict[str, Tree[Token]]) -> Form | None:
    form = next((cast(Form, name) for name in rules if name in get_args(Form)), None)
    if form not in ("my_clue_says", "my_clue_is", "my_private_clue_is"):
        return form
    # These three allow no adverb: "my clue still says" is other wording.
    places = [_place(token) for token in _tokens(rules[form])]
    return form if _place(next(_tokens(rules["answer"]))) == places[0] + len(places) else "my_clue_other"


def _holder(tree: Tree[Token], words: Sequence[Word]) -> Holder:
    places = [_place(token) for token in _tokens(tree, but=("note", "source"))]
    head = next((place for place in places if not words[place].classes.isdisjoint(_OTHERS)), places[0])
    nodes = list(tree.iter_subtrees())
    rules = frozenset(str(node.data) for node in nodes)
    is_first_person = words[head].classes.isdisjoint(_OTHERS) or "myself" in rules
    source = next(iter(_cogs_in(nodes, "source")), None)
    is_a_clue = not rules.isdisjoint(("the_clue", "drawn"))
    return Holder(head, is_first_person, is_a_clue, "hedge" in rules, source, _route(nodes))


def _nodes(tree: Tree[Token]) -> Iterator[Tree[Token]]:
    """Every subtree, but not those inside a holder: they are about that cog alone."""
    for child in tree.children:
        if isinstance(child, Tree):
            yield child
            if child.data not in (*_HOLDERS, "model"):
                yield from _nodes(child)


def _tokens(tree: Tree[Token], but: Sequence[str] = ()) -> Iterator[Token]:
    for child in tree.children:
        if isinstance(child, Token):
            yield child
        elif child.data not in but:
            yield from _tokens(child, but)


def _cogs_in(nodes: Sequence[Tree[Token]], rule: str) -> tuple[int, ...]:
    tokens = (token for node in nodes if node.data == rule for token in _tokens(node, ("note",)))
    return tuple(_place(token) for token in tokens if token.type == "COG")


def _place(token: Token) -> int:
    return token.start_pos or 0


def _route(nodes: Sequence[Tree[Token]]) -> Route | None:
    return next((cast(Route, str(node.data)) for node in nodes if node.data in get_args(Route)), None)
