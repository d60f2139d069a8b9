"""Reads a pack's own grammar: `%extend` lines that add phrases to the game's.

Packs get passed around, so Lark never loads the file itself, only a bounded list of plain word sequences.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from lark import GrammarError, Lark, Token, Transformer, UnexpectedInput, v_args

from ruleplay.core.contract.game import Game
from ruleplay.core.contract.plugins import game_home
from ruleplay.core.errors import MAX_PROBLEMS, PackError, Place, Problem, UserError, describe, suggest
from ruleplay.core.loading.files import SourceFile

MAX_CHARACTERS = 20_000
MAX_PHRASES = 200
MAX_WORDS = 8
_LINE = r"""
start: (("%extend" NAME ":" | "|") choices)?
choices: sequence ("|" sequence)*
sequence: item+
?item: atom | atom "?" -> optional
?atom: (WORD | CLASS) -> word
     | "(" choices ")"
     | "[" choices "]" -> optional
NAME: /_?[a-z][a-z0-9_]*|_?[A-Z][A-Z0-9_]*/
CLASS: /[A-Z][A-Z0-9_]*\b/
WORD: /"(?! *")([^"\\\x00-\x1f]|\\["\\]){1,60}"i?/
%ignore /[ \t]+|(\/\/|#).*/
"""
_FORM = 'write `%extend NAME: "some" "words"`'
# What the text at a syntax error starts with, what is wrong with that, and the fix.
_REFUSALS = [
    (r"%(?!extend\b)\w*", "a pack's grammar may only `%extend`, and reads no other file", _FORM),
    (r"/.*", "a pack's grammar may hold no regular expression", "list the words in quotes, with `|` between"),
    (r"[*+~{]|\.\.", "a pack's grammar may hold no repeat, range or template", "write each phrase out"),
    (r"['“‘].*", "a word goes in straight double quotes", _FORM),
    (r'".*', "this is not a word of 1 to 60 characters, closed by a quote", _FORM),
]
_TOO_MANY = f"a pack may add at most {MAX_PHRASES} phrases, counting each way to read a `?` or a `|`"

WordRun = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    place: Place
    name: str
    words: WordRun

    def __str__(self) -> str:
        return f"%extend {self.name}: {' '.join(self.words)}"


@v_args(inline=True)
class _Spelling(Transformer[Token, object]):
    """Spells a line out into all the sequences of words that it stands for."""

    def start(self, *parts: object) -> object:
        return parts

    def word(self, token: Token) -> list[WordRun]:
        return [(str(token),)]

    def optional(self, ways: list[WordRun]) -> list[WordRun]:
        return self.choices(ways, [()])

    def choices(self, *choices: list[WordRun]) -> list[WordRun]:
        if sum(map(len, choices)) > MAX_PHRASES:
            raise UserError(_TOO_MANY)
        return list(dict.fromkeys(way for ways in choices for way in ways))

    def sequence(self, *items: list[WordRun]) -> list[WordRun]:
        ways: list[WordRun] = [()]
        for item in items:
            if len(ways) * len(item) > MAX_PHRASES:
                raise UserError(_TOO_MANY)
            ways = [start + end for start, end in product(ways, item)]
            if max(map(len, ways)) > MAX_WORDS:
                raise UserError(f"a phrase may have at most {MAX_WORDS} words")
        return ways


@cache
def _line_parser() -> Lark:
    return Lark(_LINE, parser="lalr", transformer=_Spelling())


def own_phrases(grammars: Sequence[SourceFile], game: Game) -> str:
    """The text to put after the game's grammar. Its parsers have been built, so it is known to work."""
    if not grammars:
        return ""
    if sum(len(grammar.text) for grammar in grammars) > MAX_CHARACTERS:
        message = f"a pack's grammars may be at most {MAX_CHARACTERS:,} characters"
        raise PackError(Problem(Place(grammars[-1].name), message, "shorten it"))
    if not game.grammars or not (home := game_home(game.name)):
        message = f"{game.title} has no grammar to extend"
        raise PackError(Problem(Place(grammars[-1].name), message, "remove the pack's `grammar:` line"))
    shipped = "\n".join(map(home.grammar, game.grammars))
    names = _Names(re.findall(r"^[?!]?(\w+)(?:\.-?\d+)?:", shipped, re.M), _listed("phrase", shipped))
    problems: list[Problem] = []
    phrases: dict[str, Phrase] = {}
    for phrase in (each for grammar in grammars for each in _read(grammar, problems)):
        if problem := names.problem_with(phrase):
            problems.append(problem)
        elif phrases.setdefault(str(phrase), phrase) and len(phrases) > MAX_PHRASES:
            problems.append(Problem(phrase.place, _TOO_MANY, "keep those that players really use"))
        if len(phrases) > MAX_PHRASES or len(problems) > MAX_PROBLEMS:
            break
    if problems:
        raise PackError(*problems)
    text = "\n".join(phrases)
    try:
        game.player(text)
    except (GrammarError, UserError) as error:
        raise PackError(_blame(error, list(phrases.values()))) from None
    return text


def _read(grammar: SourceFile, problems: list[Problem]) -> Iterator[Phrase]:
    name = ""
    for number, line in enumerate(grammar.text.splitlines(), 1):
        place = Place(grammar.name, number, len(line) - len(line.lstrip()), len(line.strip()), line)
        try:
            parts = list(_line_parser().parse(line))  # type: ignore[call-overload]
        except UnexpectedInput as error:
            problems.append(_syntax_problem(place, error))
        except UserError as error:
            problems.append(Problem(place, str(error), "write fewer and shorter phrases"))
        else:
            name = str(parts[0]) if len(parts) == 2 else name
            for words in parts[-1] if parts else ():
                yield Phrase(place, name, words if name.isupper() else _one_word_each(words))
        if len(problems) > MAX_PROBLEMS:
            return


def _one_word_each(words: WordRun) -> WordRun:
    """In a rule, "two words" means "two" "words"."""
    return tuple(
        f'"{piece}"' if word.startswith('"') else word
        for word in words
        for piece in (word.removesuffix("i")[1:-1].split() if word.startswith('"') else [word])
    )


def _syntax_problem(line: Place, error: UnexpectedInput) -> Problem:
    ended = getattr(getattr(error, "token", None), "type", "") == "$END"
    column = len(line.text) if ended else error.pos_in_stream or 0
    rest = line.text[column:]
    if re.fullmatch(r" *%extend +\w+ *", line.text[:column]):
        return Problem(line, "this name lacks its colon", _FORM)
    for pattern, message, help in _REFUSALS:
        if found := re.match(pattern, rest):
            return Problem(Place(line.file, line.line, column, found.end(), line.text), message, help)
    place = Place(line.file, line.line, column, len(rest.partition(" ")[0]), line.text)
    if column == line.column:
        return Problem(place, "a pack's grammar adds to the game's names, and defines none", _FORM)
    if ":" in line.text[:column] and re.match(r"\w", rest):
        return Problem(
            place, "a phrase is made of quoted words and the grammar's CAPITAL word classes", _FORM
        )
    return Problem(place, "this line ends too soon" if ended else "this does not belong here", _FORM)


def _listed(rule: str, grammar: str) -> list[str]:
    found = re.search(rf"^{rule}:(.*(?:\n +\|.*)*)", grammar, re.M)
    return re.findall(r"\w+", found[1]) if found else []


@dataclass(frozen=True, slots=True)
class _Names:
    defined: list[str]
    offered: list[str]
    """A grammar that has a rule named `phrase` takes phrases only for the members of that rule."""

    def problem_with(self, phrase: Phrase) -> Problem | None:
        name, place = phrase.name, phrase.place
        extendable = self.offered or [each for each in self.defined if each != "start"]
        classes = [word for word in phrase.words if not word.startswith('"')]
        if not name:
            return Problem(place, "this `|` continues no `%extend` line", _FORM)
        if name not in extendable:
            message = f"the game's grammar has no `{name}` that takes phrases"
            alike = [each for each in extendable if each.isupper() == name.isupper()]
            return Problem(_narrowed(place, name), message, suggest(name, alike or extendable))
        if not 0 < len(phrase.words) <= MAX_WORDS:
            return Problem(place, f"a phrase has from 1 to {MAX_WORDS} words", "leave one word without a `?`")
        # A grammar that defines WORD is matched word by word, so a space would never be found.
        has_space = "WORD" in self.defined and " " in phrase.words[0]
        if name.isupper() and (classes or has_space or len(phrase.words) > 1):
            help = 'write `"one" | "other"`; a longer phrase extends a name in lower case'
            return Problem(place, f"`{name}` is a word class, which takes one quoted word at a time", help)
        for word in classes:
            if word not in self.defined:
                help = suggest(word, filter(str.isupper, self.defined))
                return Problem(_narrowed(place, word), f"the game's grammar has no word class `{word}`", help)
        return None


def _narrowed(line: Place, word: str) -> Place:
    column = line.text.find(word, line.text.find(" "))
    return Place(line.file, line.line, column, len(word), line.text) if column >= 0 else line


def _blame(error: Exception, phrases: Sequence[Phrase]) -> Problem:
    """Lark names rules and words but no line, so point at the phrase that has most of them."""
    named = set(re.findall(r"\w+", str(error).lower()))

    def likeness(phrase: Phrase) -> tuple[bool, float]:
        words = [word.strip('"').lower() for word in phrase.words]
        return phrase.name.lower() in named, sum(word in named for word in words) / len(words)

    place = max(reversed(phrases), key=likeness).place
    if "collision" in str(error) or "twice" in str(error):
        return Problem(place, "this phrase already has a meaning in the grammar", "remove it, or add a word")
    return Problem(place, describe(error), "reword or remove this phrase")
