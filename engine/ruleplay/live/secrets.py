"""Takes tokens and keys out of what a seat writes: logs, messages, prompts and the free text of replies."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Frame, Json
from ruleplay.core.errors import UserError

HIDDEN = "[hidden]"
LONG = 12
"""A shorter secret may be an ordinary word, so it is hidden only where it stands as a credential."""
SHORTEST_PIECE = len(HIDDEN)
SHORTEST_UNNAMED = 16

_CREDENTIAL = (
    r"(?:token|secret|pass(?:word|wd|code|phrase)|credentials?|signature|authorization|bearer|ticket|jwt"
    r"|(?:api|access|auth)key|(?<![a-z])(?:key|sig|auth|pass|pwd)|(?-i:[a-z]Key))"
)
_CREDENTIAL_NAME = re.compile(rf"{_CREDENTIAL}$", re.IGNORECASE)
_NEVER_READ = re.compile(rf"(?:{_CREDENTIAL}|url)$", re.IGNORECASE)
_URL = re.compile(r"(?<![^\s\"'<(=])(?:\w{2,8}:)?/[^\s\"'>)]+")
_NOT_A_WORD = re.compile(r"\d|[a-z][A-Z]")
# The fields by which a server matches a reply to its request, or reads a move.
_OWED = re.compile(r"type|vote|claim|control|(?:\w+_)?(?:r?ids?|entry)")


class Secrets:
    def __init__(self) -> None:
        self._forms: set[str] = set()
        self._pieces: set[str] = set()
        """A text may be cut in the middle of a secret, so each telling piece of a long one is known."""
        self._runs = self._in_url = self._labelled = self._mentioned = re.compile("(?!)")

    def add(self, secret: str) -> None:
        if len(unquote(secret)) >= LONG:
            for form in _forms(secret):
                self._pieces.update(piece.lower() for piece in _pieces(form))
            letters = re.escape("".join(sorted(set("".join(self._pieces)))))
            self._runs = re.compile(f"[{letters}]{{{SHORTEST_PIECE},}}", re.IGNORECASE)
        self._add_by_place(secret)

    def _add_by_place(self, secret: str) -> None:
        if not secret:
            return
        self._forms |= _forms(secret)
        known = "|".join(map(re.escape, sorted(self._forms, key=len, reverse=True)))
        self._in_url = re.compile(rf"([=/:])(?:{known})(?=[&#/?@]|[.,;]?$)")
        whole = rf"(?:{known})(?!\w)"
        self._labelled = re.compile(rf"((?i:{_CREDENTIAL}[\\\"']*\s?[=:]\s?[\\\"']*|bearer )){whole}")
        self._mentioned = re.compile(rf"((?i:{_CREDENTIAL})\b.{{0,20}}?(?<!\w)){whole}")

    def add_url(self, url: str) -> None:
        """Its login, and each part of its path or query that is named as a credential."""
        try:
            parts = urlsplit(url)
        except ValueError:
            return
        self.add(parts.password or parts.username or "")
        fields = [field.partition("=")[::2] for field in parts.query.split("&")]
        for name, value in [*fields, *pairwise(parts.path.split("/"))]:
            if _CREDENTIAL_NAME.search(name):
                self.add(value)
            elif len(value) >= SHORTEST_UNNAMED:
                # This may be a token or an episode's id. No game needs either inside a URL.
                self._add_by_place(value)

    def hide(self, message: str) -> str:
        """For a warning or an error, in which even `bad token abc` tells what `abc` is."""
        return self._mentioned.sub(lambda found: found[1] + HIDDEN, self._without(message, lambda _: HIDDEN))

    def hide_in(self, value: Any) -> Any:
        """The same JSON value with no secret in it. Texts keep their lengths, which rules and limits heed."""
        if not self._forms:
            return value
        if isinstance(value, str):
            return self._without(value, _mask)
        if isinstance(value, dict):
            return {self.hide_in(name): self._field(name, item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return (list if isinstance(value, list) else tuple)(map(self.hide_in, value))
        return value

    def hide_in_reply(self, reply: Frame) -> Frame:
        """Only its free text changes."""
        return {
            name: value
            if _OWED.fullmatch(name)
            else (self.hide_in_reply if isinstance(value, dict) else self.hide_in)(value)
            for name, value in reply.items()
        }

    def hide_in_record(self, record: Json) -> Json:
        """A frame is marked if rules may have read what is hidden in it, for `replay` to allow for."""
        if not self._forms:
            return record
        hidden = {name: self.hide_in(value) for name, value in record.items()}
        if record["type"] == "frame" and any(
            hidden["frame"].get(name) != value and not _NEVER_READ.search(name)
            for name, value in record["frame"].items()
        ):
            hidden["hidden"] = True
        return hidden

    def hiding(self, warn: Callable[[str], None]) -> Callable[[str], None]:
        return lambda text: warn(self.hide(text))

    @contextmanager
    def guarding(self, log: AuditLog | None) -> Iterator[None]:
        """Keep the secrets out of this log, and out of an error that ends the block."""
        if log:
            log.hide = self.hide_in_record
        try:
            yield
        except UserError as error:
            if (hidden := self.hide(str(error))) != str(error):
                raise UserError(hidden) from None
            raise

    def _field(self, name: object, value: Any) -> Any:
        if isinstance(value, str | int) and str(value) in self._forms and _CREDENTIAL_NAME.search(str(name)):
            return HIDDEN
        return self.hide_in(value)

    def _without(self, text: str, mask: Callable[[int], str]) -> str:
        def masked(found: re.Match[str]) -> str:
            return found[1] + mask(len(found[0]) - len(found[1]))

        text = self._runs.sub(lambda run: self._without_pieces(run[0], mask), text)
        if any(form in text for form in self._forms):
            text = self._labelled.sub(masked, _URL.sub(lambda url: self._in_url.sub(masked, url[0]), text))
        return text

    def _without_pieces(self, run: str, mask: Callable[[int], str]) -> str:
        covered = bytearray(len(run))
        for size in (SHORTEST_PIECE, LONG):
            for start in range(len(run) - size + 1):
                if run[start : start + size].lower() in self._pieces:
                    covered[start : start + size] = b"\1" * size
        stretches = re.finditer(b"(\1+)|\0+", covered)
        return "".join(
            mask(len(each[0])) if each[1] else run[each.start() : each.end()] for each in stretches
        )


def _forms(secret: str) -> set[str]:
    return {secret, unquote(secret), unquote_plus(secret), quote(secret, safe="")}


def _pieces(secret: str) -> Iterator[str]:
    """Every 12 characters in a row, and every 8 that could not be part of a word."""
    yield from (secret[start : start + LONG] for start in range(len(secret) - LONG + 1))
    shorter = (secret[start : start + SHORTEST_PIECE] for start in range(len(secret) - SHORTEST_PIECE + 1))
    yield from filter(_NOT_A_WORD.search, shorter)


def _mask(length: int) -> str:
    return (HIDDEN if length >= len(HIDDEN) else "").ljust(length, "*")
