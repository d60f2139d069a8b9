import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from live.rig import LONG_ENOUGH, refereed
from ruleplay import UserError
from ruleplay.live.server import Listener


@pytest.fixture
def listener():
    listener = Listener([0, 2], print)
    with listener.opened():
        yield listener


def status(url, **settings):
    try:
        with connect(url, proxy=None, **settings) as connection:
            return connection.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_only_a_seats_own_token_opens_it(listener):
    url = listener.url(0)
    assert urlsplit(url).hostname == "127.0.0.1"
    assert status(url) == 101
    for wrong in (url[:-1], url + "%C3%BC", url.partition("&")[0], url.replace("slot=0", "slot=2")):
        parts = urlsplit(wrong)
        with closing(HTTPConnection(parts.netloc)) as caller:
            caller.request("GET", f"{parts.path}?{parts.query}")
            response = caller.getresponse()
            assert (response.status, response.reason) == (401, "")


def test_a_web_page_is_refused_even_with_the_token(listener):
    assert {status(listener.url(0), origin=origin) for origin in ("https://example.com", "null")} == {403}
    assert status(listener.url(0), origin=f"http://127.0.0.1:{listener.port}") == 101


def test_a_port_in_use_is_named(listener):
    with pytest.raises(UserError, match=f"port {listener.port}"), Listener([0], print).opened(listener.port):
        pass


def test_a_strangers_bot_gets_defaults_for_junk_and_silence():
    windows = []
    with refereed("cah", window=0.05) as (url, outcome), connect(url, proxy=None) as connection:
        for frame in map(json.loads, connection):
            if "rid" in frame:
                windows.append(frame["timeout_s"])
                connection.send("not json")
                connection.send(json.dumps({"rid": frame["rid"] + len(windows) % 2, "card_indices": "all"}))
        assert frame["type"] == "final"
        assert outcome.result(LONG_ENOUGH).defaults == [len(windows), 0, 0, 0]
    assert set(windows) == {0.05}
