"""Takes tokens and keys out of whatever comes from outside, before a seat, a log or a message sees it."""

import re
from typing import Any
from urllib.parse import quote, unquote, unquote_plus, urlsplit

HIDDEN = "[hidden]"
# A shorter secret would also match ordinary words, and spoil the frames that hold them.
SHORTEST_SECRET = 6
SHORTEST_UNNAMED_SECRET = 16
_SECRET_NAME = re.compile("token|key|secret|sig|auth|cred|pass", re.IGNORECASE)


class Secrets:
    def __init__(self) -> None:
        self._longest_first: list[str] = []

    def add(self, secret: str) -> None:
        forms = {secret, unquote(secret), unquote_plus(secret), quote(secret, safe="")}
        known = {form for form in forms if len(form) >= SHORTEST_SECRET}.union(self._longest_first)
        self._longest_first = sorted(known, key=lambda form: (-len(form), form))

    def add_url(self, url: str) -> None:
        """Its password, and each part of its path or query with the name or the length of a token."""
        try:
            parts = urlsplit(url)
        except ValueError:
            return
        self.add(parts.password or "")
        fields = [field.partition("=")[::2] for field in parts.query.split("&")]
        for name, value in [*fields, *(("", segment) for segment in parts.path.split("/"))]:
            if _SECRET_NAME.search(name) or len(value) >= SHORTEST_UNNAMED_SECRET:
                self.add(value)

    def hide(self, text: str) -> str:
        for secret in self._longest_first:
            text = text.replace(secret, HIDDEN)
        return text

    def hide_in(self, value: Any) -> Any:
        """The same JSON value, with no secret in any of its texts."""
        if not self._longest_first:
            return value
        if isinstance(value, dict):
            return {self.hide(name): self.hide_in(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.hide_in(item) for item in value]
        return self.hide(value) if isinstance(value, str) else value
