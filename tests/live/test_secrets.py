import json
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.live.secrets import Secrets


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("abcXYZ09+/=é", min_size=6, max_size=30), st.text(max_size=20))
def test_an_echo_is_hidden_wherever_it_stands_and_however_it_is_quoted(token, around):
    secrets, quoted = Secrets(), quote(token, safe="")
    secrets.add_url(f"ws://host/player?slot=0&token={quoted}")
    echo = {token: [{"a": around + token + around}, 1, None], "url": f"/player?token={quoted}"}
    hidden = json.dumps(secrets.hide_in(echo), ensure_ascii=False)
    assert token not in hidden
    assert quoted not in hidden


def test_the_ordinary_parts_of_a_url_are_left_in_frames():
    secrets = Secrets()
    secrets.add_url("wss://me:hunter22@host/player/0123456789abcdef0123?name=Sprocket&token=t")
    frame = {"type": "welcome", "protocol": "rumor.player.v2", "name": "Sprocket"}
    assert secrets.hide_in(frame) == frame
    assert secrets.hide("hunter22 0123456789abcdef0123") == "[hidden] [hidden]"
