"""Who is let in, over real sockets."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from studio.rig import running

SOCKET = "_nicegui_ws/socket.io/?EIO=4&transport=websocket"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running(tmp_path_factory.mktemp("guarded")) as studio:
        yield urlsplit(studio.address)


def token_of(site):
    return site.query.removeprefix("token=")


def status(site, path, **headers):
    connection = HTTPConnection(site.netloc, timeout=30)
    connection.request("GET", path.replace("TOKEN", token_of(site)), headers=headers)
    return connection.getresponse().status


def test_it_listens_on_the_loopback_address_alone(site):
    listening = [each.laddr for each in psutil.net_connections() if each.status == "LISTEN"]
    assert [each.ip for each in listening if each.port == site.port] == ["127.0.0.1"]


def test_only_the_token_with_our_own_host_and_origin_gets_a_page(site):
    assert (
        status(site, "/?token=TOKEN") == status(site, "/?token=TOKEN", Host=f"localhost:{site.port}") == 200
    )
    for path in ("/", "/?token=", "/?token=TOKENx", "/?token=%C3%A9", "/x/", "/favicon.ico", f"/{SOCKET}"):
        assert status(site, path) == 403
    for path in ("/?token=TOKEN", "/TOKEN/"):
        assert status(site, path, Host=f"other.example:{site.port}") == 403
        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            assert status(site, path, Origin=origin) == 403


def test_the_websocket_asks_for_the_same(site):
    def opening(token, origin, host=site.netloc):
        with socket.create_connection((site.hostname, site.port)) as line:
            try:
                with connect(f"ws://{host}/{token}/{SOCKET}", origin=origin, sock=line) as opened:
                    return opened.recv(30)[0]
            except InvalidStatus as refusal:
                return refusal.response.status_code

    token, own = token_of(site), f"http://{site.netloc}"
    assert opening(token, own) == "0"
    assert opening("wrong", own) == opening(token, "http://other.example") == opening(token, None) == 403
    assert opening(token, "http://other.example", "other.example") == 403


def test_a_browser_with_a_wrong_token_or_on_another_origin_gets_nothing(browser, site):
    page = browser.new_page()
    assert page.goto(f"http://{site.netloc}/?token=wrong").status == 403
    assert "Open the address" in page.inner_text("body")
    # To a browser, the same server under its other name is another origin.
    page.route(
        "**/elsewhere", lambda route: route.fulfill(body="<p>Another site</p>", content_type="text/html")
    )
    page.goto(f"http://localhost:{site.port}/elsewhere")
    tries = """address => new Promise(done => {
      const socket = new WebSocket(address)
      socket.onopen = () => done("opened")
      socket.onerror = () => done("refused")
    })"""
    assert page.evaluate(tries, f"ws://{site.netloc}/{token_of(site)}/{SOCKET}") == "refused"
    page.close()


def test_a_port_in_use_and_a_missing_file_are_told(run, site):
    for arguments, words in (
        (["--port", str(site.port)], f"can't listen on port {site.port}"),
        (["absent.yaml"], "there is no file absent.yaml"),
        (["rumor", "absent.jsonl"], "there is no file absent.jsonl"),
        (["champion"], "several games have"),
    ):
        result = run("studio", "--no-open", *arguments)
        assert (result.code, result.out) == (2, "") and words in result.err
