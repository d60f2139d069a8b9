from io import BytesIO
from zipfile import ZipFile

import pytest

from live.rig import records, submit_request, web_server
from ruleplay import Seat, load_pack
from ruleplay.live.log_upload import LOG_NAME, uploaded_log


def upload(url, path=None):
    warnings = []
    with uploaded_log(url, path, False, warnings.append) as log:
        log.seat().warning("logged")
        Seat(load_pack("stock"), log=log.seat()).receive(submit_request())
    return warnings


def test_the_log_is_put_as_a_zip_and_a_failed_try_is_made_again():
    with web_server(lambda call: call.respond(503 if len(call.server.calls) == 1 else 201)) as server:
        assert not upload(f"{server.url}/slot/0?token=a%2Fb")
    call = server.calls[1]
    assert (call.command, call.path) == ("PUT", "/slot/0?token=a%2Fb")
    assert call.headers["Content-Type"] == "application/zip"
    assert records(ZipFile(BytesIO(call.body)).read(LOG_NAME), "warning")[0]["text"] == "logged"


def test_a_file_url_gets_the_same_log_as_the_log_file(tmp_path):
    target, path = tmp_path / "new folder" / "0.zip", tmp_path / "game.jsonl"
    assert not upload(target.as_uri(), path)
    assert ZipFile(target).read(LOG_NAME) == path.read_bytes()


def test_a_redirect_is_not_followed():
    with web_server(lambda call: call.respond(307, call.path, {"Location": "/elsewhere"})) as server:
        (warning,) = upload(f"{server.url}/0?token=T0ken1")
    assert warning == "the artifact was not uploaded: the server answered HTTP 307"
    assert {call.path for call in server.calls} == {"/0?token=T0ken1"}


@pytest.mark.parametrize("url", ["T0ken", "http://[T0ken", "http://127.0.0.1:T0ken/", "{file}/T0ken/0.zip"])
def test_an_unusable_url_is_a_warning_that_does_not_quote_it(url, tmp_path):
    (tmp_path / "file").touch()
    (warning,) = upload(url.format(file=(tmp_path / "file").as_uri()))
    assert "not uploaded" in warning
    assert "T0ken" not in warning
