"""The proxy that the environment names for a model's server. A variable that does not apply is never read."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class Proxy:
    variable: str
    url: str = field(repr=False)
    """It may hold a login."""

    def checked_url(self) -> str:
        """The library would take one with no host, or with a port that is out of range."""
        parts = urlsplit(self.url)
        if not parts.hostname or parts.port == 0:
            raise ValueError(self.variable)
        return self.url


def proxy_for(url: str) -> Proxy | None:
    parts = urlsplit(url)
    host = (parts.hostname or "").rstrip(".")
    # The platform's way out is HTTPS_PROXY. It tunnels; a plain proxy would see the key.
    if parts.scheme != "https" or host in _LOOPBACK or host.endswith(".localhost"):
        return None
    exempt = _setting("no_proxy")[1].lower().replace(",", " ").split()
    variable, value = _setting("https_proxy")
    if not value or any(_covers(entry, host, parts.port or 443) for entry in exempt):
        return None
    return Proxy(variable, value if "://" in value else f"http://{value}")


def _setting(name: str) -> tuple[str, str]:
    """The variable and its value. Lower case comes first, as it does for curl."""
    variable = name if os.environ.get(name, "").strip() else name.upper()
    return variable, os.environ.get(variable, "").strip()


def _covers(entry: str, host: str, port: int) -> bool:
    entry = entry.removeprefix("https://")
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry, strict=False)
    name = entry.removesuffix(f":{port}").strip("[]*.")
    return entry == "*" or f".{host}".endswith(f".{name}")
