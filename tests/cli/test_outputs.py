"""Every file is written whole or not at all, by one writer at a time, and none is replaced unasked."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ruleplay import AuditLog, UserError
from ruleplay.cli.outputs import check_output, claimed

PACK, TABLE = Path("a.yaml"), Path("a.csv")
OLD = {"a.yaml": "old pack", "a.csv": "old table"}
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such locks, modes or signals")


@pytest.fixture(autouse=True)
def _old_files(write):
    for name, text in OLD.items():
        write(text, name)


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


def write_output(path, text, overwrite):
    with claimed([path], overwrite) as outputs:
        outputs.save(lambda name: {name: text})


def write_both():
    with claimed([PACK, TABLE], overwrite=True) as outputs:
        outputs.write({PACK: "new", TABLE: "new"})


def test_one_refusal_names_every_file():
    with pytest.raises(UserError, match=r"a\.yaml and a\.csv already exist;"), claimed([PACK, TABLE], False):
        pass


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("pack_is_new", [False, True])
def test_a_failure_on_the_second_file_changes_neither(monkeypatch, step, pack_is_new):
    if pack_is_new:
        PACK.unlink()
    before, real = folder(), getattr(os, step)

    def fails(first, *more):
        if (Path(first).read_bytes() == b"table") if more else os.fstat(first).st_size == len("table"):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(first, *more)

    monkeypatch.setattr(os, step, fails)
    with (
        pytest.raises(UserError, match=r"can't write a\.csv: No space"),
        claimed([PACK, TABLE], True) as outputs,
    ):
        outputs.write({PACK: "pack", TABLE: "table"})
    assert folder() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_waits_until_both_files_are_in_place(monkeypatch, stop):
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(stop))
    before = signal.signal(stop, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            write_both()
    finally:
        signal.signal(stop, before)
    assert folder() == {"a.yaml": "new", "a.csv": "new"}


def test_a_second_writer_is_refused_until_the_first_is_killed_which_leaves_nothing():
    code = "from ruleplay.core.writing.claims import *\nwith claim(Path('new')): print(flush=True); input()"
    new = Path("new")
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        first.stdout.readline()
        for second in (check_output, lambda path, _: AuditLog.create(path)):
            with pytest.raises(UserError, match="in use by another process"):
                second(new.absolute(), True)
        first.kill()
    assert folder() == OLD
    write_output(new, "mine", False)
    assert new.read_text() == "mine"


def test_a_log_in_use_is_not_replaced_even_with_no_cache(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(PACK))
    with AuditLog.create("log"), pytest.raises(UserError, match="in use"):
        write_output(Path("log"), "page", True)


def test_a_file_that_changes_during_the_work_stays_and_so_does_the_result(write):
    write("taken", "a-2.csv")
    expected = pytest.raises(UserError, match=r"wrote a\.csv while .* is in a-3\.yaml and a-3\.csv")
    with expected, claimed([PACK, TABLE], False, are_own=True) as outputs:
        TABLE.write_text("theirs")
        outputs.save(lambda name: {name: name.stem, name.with_suffix(".csv"): "rows"})
    assert folder() == OLD | {"a.csv": "theirs", "a-2.csv": "taken", "a-3.yaml": "a-3", "a-3.csv": "rows"}


def test_a_link_and_its_files_permissions_stay():
    TABLE.chmod(0o660)
    (link := Path("link")).symlink_to(TABLE)
    write_output(link, "new", True)
    assert (link.is_symlink(), TABLE.read_text(), TABLE.stat().st_mode & 0o777) == (True, "new", 0o660)


def test_a_pipe_and_a_redirected_stdout_are_written_to(capfd):
    reading, writing = os.pipe()
    write_output(Path(f"/dev/fd/{writing}"), "piped", False)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        assert pipe.read() == "piped"
    print("before", flush=True)
    write_output(Path("/dev/stdout"), "page", False)
    assert capfd.readouterr().out == "before\npage"
