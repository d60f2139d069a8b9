import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest


@contextmanager
def watching(command):
    """Gives a function that returns what the next run prints."""
    arguments = [sys.executable, "-m", "ruleplay", command, "mine.yaml", "--watch"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        give_up = threading.Timer(60, process.kill)
        give_up.start()

        def next_run():
            lines = []
            while (line := process.stdout.readline()) and not line.startswith("Waiting"):
                lines.append(line)
            return "".join(lines)

        try:
            yield next_run
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == ("", 0)
        finally:
            give_up.cancel()
            process.kill()


@pytest.mark.parametrize(("command", "good"), [("check", "mine.yaml: ok"), ("test", "examples pass")])
def test_it_runs_again_after_each_edit_and_outlives_a_broken_one(write, command, good):
    write("extends: stock", "base.yaml")
    write("extends: base.yaml")
    with watching(command) as next_run:
        assert good in next_run()
        write("extends: stock\ngrammar: my.lark", "base.yaml")
        assert "there is no file my.lark" in next_run()
        write("%import x", "my.lark")
        assert "my.lark:1: error" in next_run()
        write('%extend BLANK: "%s"', "my.lark")
        assert good in next_run()
