"""Runs the `ruleplay` command as a user would."""

import json
import os
import subprocess
import sys


def ruleplay(*arguments, stdin="", cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "ruleplay", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        timeout=120,
    )


def records(text):
    return [json.loads(line) for line in text.splitlines()]
