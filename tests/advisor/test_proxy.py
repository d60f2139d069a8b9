import os

import pytest

from live.rig import Caller, web_server
from ruleplay_advisors.client import ModelClient, object_schema
from ruleplay_advisors.proxy import proxy_for

# It is only ever named to the stand-in proxy, which forwards nothing.
FAR = "https://api.models.invalid/v1"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy"])
def test_the_proxy_for_https_is_used_whatever_the_others_hold(variable, monkeypatch):
    tunnels = []

    def refuse(call):
        tunnels.append(call.path)
        call.respond(502)

    monkeypatch.setattr(Caller, "do_CONNECT", refuse, raising=False)
    with web_server(None) as proxy:
        monkeypatch.setenv(variable, proxy.url.removeprefix("http://"))
        for name, value in {
            "ALL_PROXY": "socks://127.0.0.1:9/",
            "http_proxy": "::",
            "NO_PROXY": "[,::",
        }.items():
            monkeypatch.setenv(name, value)
        error = ModelClient(FAR, "m").ask("Pick.", object_schema(), 5).error
    assert tunnels == ["api.models.invalid:443"]
    assert error.endswith(f"through the proxy in {variable}")


@pytest.mark.parametrize("form", ["socks://{}:9", "http://{}:port", "http://{}:99999", "http://me:hunter2@"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_login(form, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", form.format("me:hunter2@127.0.0.1"))
    error = ModelClient(FAR, "m").warm_up().result()
    assert error.startswith("HTTPS_PROXY can't be used")
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("url", "exempt", "is_proxied"),
    [
        (FAR, "localhost, .models.invalid", False),
        (FAR, "API.models.invalid:443", False),
        (FAR, "other,*", False),
        (FAR, "dels.invalid,models.invalid:8443", True),
        ("https://192.0.2.7/v1", "192.0.2.0/24", False),
        ("https://[::1]:8/v1", "", False),
        ("http://api.models.invalid/v1", "", False),
    ],
)
def test_which_servers_go_through_the_proxy(url, exempt, is_proxied, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", exempt)
    assert bool(proxy_for(url)) == is_proxied
