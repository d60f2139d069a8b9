"""Takes an answer out of a model's words only where it is plainly the final one.

Models mark their thinking in ever new ways. So any mark is taken to open a thought, and only what follows
the end of every thought is read. The lists here name what is safe: a form that they lack costs an answer,
and does not play a draft.
"""

import json
import re
from collections.abc import Collection

from ruleplay.core.contract.game import Json
from ruleplay.core.contract.wire import decode_frame

MAX_ANSWER_CHARACTERS = 20_000
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE
_THINKING = r"(?:think|thought|reasoning|analysis|scratch|reflect|deliberat|monologue)"
_LEAD_IN = r"(?:(?:here[ ]is|here[ ]are|here's|my|the|final|begin|start|end|done|chain|of)[ _-]){0,4}"
_ANSWER = rf"{_LEAD_IN}(?:final|answer|response|solution|output)"
_LINE_START = r"^[^\w\n\"{]{0,8}+"
_PLAIN_LABEL = r"[*# ]*(?:\w+[ ])?(?:pick|choice|choose|decision|move|vote|json|rating|restate|sure|here)"
_MARK = re.compile(
    rf"""
    # It announces the answer.
    (?P<answer> [<\[]\|?{_ANSWER}\|?[>\]] | {_LINE_START}{_ANSWER}[*]*(?::[*]*|[ =\r]*$) )
    # A special token, or a word in brackets.
    | (?P<tag>
        <\|channel\|>final (?:[ ]?<\|constrain\|>\w+)? (?:<\|message\|>)?
        | [<◁◀⟨⟪⟦〈《【]{{1,3}} [|｜/]{{0,2}} [^\W\d] [^<>\n]{{0,60}}? [>▷▶⟩⟫⟧〉》】]{{1,3}}
        | (?:^\[ | \[(?=/|end|{_THINKING})) \[? /? [^\W\d] [\w :-]{{0,40}} \]{{1,2}}
    )
    # Any heading or label that opens the reply, and one about thinking anywhere.
    | (?P<heading>
        {_LINE_START}{_LEAD_IN}{_THINKING}\w* (?:[ ](?:process|steps))? (?:[:*)…]|\.\.\.|[ =.\r]*$)
        | \A(?!{_PLAIN_LABEL}) (?: \# | \*\*[^*\n]{{1,40}}(?::\*\*|\*\*:|\*\*$) | [^\W\d]+(?:[ ][^\W\d]+)?: )
    )
    # A heading has no closing mark, but a last paragraph that is only an object stands outside it.
    | (?P<paragraph> [.!][ \r]*\n[ \r]*\n (?=(?:```(?:json)?\s*)? \{{[^{{}}]*+\}} [\s`]*+\Z) )
    # The reply opens with what is neither prose nor JSON.
    | \A(?: [^\w"'“‘`{{*\#-] | _ | \*[^* ] | --- | ```(?!json)\w | \{{(?!\s*["']) )
    """,
    _FLAGS,
)
_CLOSING = re.compile(r"^\W*/|(?<![a-z])(?:end|done)(?![a-z])|^<\w+\|>|\|>final", re.IGNORECASE)
_ANSWERS_END = re.compile(
    rf"(?:[<\[]\|?(?:/|end[ _]){_ANSWER}\|?[>\]] | <\|(?:im_end|eot_id|return)\|> | <end_of_turn> | </s>)\Z",
    _FLAGS,
)
_NAME = re.compile(r"(?<![^\W_])(?!(?:begin|start|end|of)(?![a-z]))[^\W_]+")
_OBJECT_START = re.compile(r"""\{\s*["']?\w+["']?\s*:""")
_NOTHING_MORE = re.compile(r"[\s`*.]*")
_SET_APART = re.compile(r"\s*|.*```(?:json)?\s*", re.DOTALL | re.IGNORECASE)
_REMARK = re.compile(r"(?:\s*```)? *\r?\n(?:[^\W\d]|\b-\b|[\s.,;:!'\"’“”—()])*")
_find_end = json.JSONDecoder(strict=False).raw_decode


def after_thinking(said: str) -> str:
    """What follows the last mark, or nothing if a thought is still open there."""
    said = _ANSWERS_END.sub("", said.removeprefix("\N{BYTE ORDER MARK}").strip())
    thought, start = None, 0
    for mark in _MARK.finditer(said):
        if _ends(thought, mark):
            thought, start = None, mark.end()
        else:
            thought = thought or mark
    final = said[start:].strip()
    return "" if thought or _MARK.match(final) else final


def _ends(thought: re.Match[str] | None, mark: re.Match[str]) -> bool:
    """With no thought open, a closing mark ends one whose opening the server dropped."""
    if mark["paragraph"]:
        return not thought or bool(thought["heading"])
    if mark["answer"]:
        return not (thought and thought["tag"])
    if not _CLOSING.search(mark[0]):
        return False
    if not thought or re.search(_THINKING, mark[0], re.IGNORECASE):
        return True
    return not set(_NAME.findall(thought[0].lower())).isdisjoint(_NAME.findall(mark[0].lower()))


def final_object(said: str, keys: Collection[str]) -> Json | None:
    """The JSON object that ends the answer, if it has one of these keys."""
    final = after_thinking(said)
    found: Json = {}
    start = end = 0
    for opening in _OBJECT_START.finditer(final):
        if opening.start() < end:
            continue
        try:
            start, end = opening.start(), _find_end(final, opening.start())[1]
            found = {name.lower(): value for name, value in decode_frame(final[start:end]).items()}
        except (ValueError, RecursionError):
            found = {}
    # A remark may follow an object that stands apart, unless it has a number, which could be another pick.
    is_last = _NOTHING_MORE.fullmatch(final, end) or (
        _SET_APART.fullmatch(final, 0, start) and _REMARK.fullmatch(final, end)
    )
    return found if is_last and found.keys() & keys else None
