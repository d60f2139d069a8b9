"""What `why` and `report` say of a log, as a line of JSON. As a script, it prints one for each log."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.explain.logged import Logged
from ruleplay.process.garbage_collector import collect_seldom
from ruleplay.report.page import report_page

SHOWN = r'(?s)<details class="decision".*?--all</code>|<section id="rules">.*'


def explanations(log):
    logged = [Logged(entry) for entry in LogFile(log).entries(only_seat=0)]
    page = report_page(log)
    return json.dumps(
        {
            "why": [asdict(each.explanation()) for each in logged],
            "all": asdict(logged[-1].explanation(everything=True)),
            "report": re.findall(SHOWN, page),
        }
    )


if __name__ == "__main__":
    collect_seldom()
    for name in sys.argv[1:]:
        print(explanations(Path(name)))
