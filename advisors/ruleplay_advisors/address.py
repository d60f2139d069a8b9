"""Where a model server's calls go, and what was probably meant by a URL that leads nowhere."""

import re
from urllib.parse import urlsplit

_CHAT = "/chat/completions"
_VERSIONED = re.compile(r".*?/v\d\w*(?:/openai)?(?=/|$)")


class Address:
    """A base URL, or the whole URL of its chat completions. A query is kept, as Azure needs one."""

    def __init__(self, url: str) -> None:
        self._parts = parts = urlsplit(url.strip())
        self._base = parts.path.rstrip("/").removesuffix(_CHAT)
        self.chat = parts._replace(path=self._base + _CHAT, fragment="").geturl()
        self.secure = parts.scheme == "https"
        self._deployment = "/openai/deployments/" in self._base
        self._dated = "api-version=" in parts.query

    def key_headers(self, key: str) -> dict[str, str]:
        if not key:
            return {}
        # Azure's dated API takes a bearer for a sign-in token, and looks for a key elsewhere.
        return {"Authorization": f"Bearer {key}"} | (
            {"api-key": key} if self._deployment or self._dated else {}
        )

    def hint(self) -> str:
        """For a server that knows no such path."""
        if self._deployment:
            return "" if self._dated else "the URL of an Azure deployment needs ?api-version=..."
        host = self._parts.hostname or ""
        if host == "openrouter.ai":
            likely = "/api/v1"
        elif host.endswith(".azure.com"):
            likely = "/openai/v1"
        else:
            likely = found[0] if (found := _VERSIONED.match(self._base)) else "/v1"
        if likely == self._base:
            return "check the URL's host, port and path"
        return f"try the URL {self._parts.scheme}://{self._parts.netloc}{likely}"
