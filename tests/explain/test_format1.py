"""Logs that format 1 wrote, with the packs inside them. They are never regenerated."""

import json
from pathlib import Path

import pytest
from markupsafe import escape

from command import records
from ruleplay import play_game
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.report.page import report_page

LOGS = sorted((Path(__file__).parent / "format1").glob("*.jsonl"))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_a_format_1_log_shows_all_that_it_holds(run, log):
    logged = [each for each in records(log.read_text(encoding="utf-8")) if each["type"] == "decision"]
    assert len(run("why", str(log), "--list").out.splitlines()) == len(logged) > 3
    page = report_page(log)
    for record in logged:
        assert f'id="decision-{record["n"]}"' in page
        assert escape(record["choice"][:200]) in page
    for record in [logged[0], logged[-1], *[each for each in logged if each["source"] == "advisor"][:1]]:
        why = json.loads(run("why", str(log), str(record["n"]), "--json").out)
        for key in ("decision", "choice", "source", "sent", "fired", "vetoes"):
            assert why[key] == record[key]
        assert why["rule"] == ("advisor" if record["source"] == "advisor" else record["rule"])
        assert (why["advisor"] or {}).get("verdict") == record.get("advisor", {}).get("verdict")
        assert why["worked_out_again"] or not (why["candidates"] or why["saw"] or why["because"])


@pytest.mark.parametrize("log", [log for log in LOGS if "advised" not in log.stem], ids=lambda log: log.stem)
def test_a_format_1_pack_still_loads_and_plays(log):
    pack = rebuild_pack(next(LogFile(log).entries()).pack.source)
    warnings = []
    outcome = play_game([pack], seed=1, warn=warnings.append)
    assert (warnings, outcome.defaults[0]) == ([], 0)


def test_format_1_episodes_keep_their_numbers_wherever_reading_starts(write):
    header, pack, *_ = LOGS[0].read_text(encoding="utf-8").splitlines()
    starts = [json.dumps({"type": "episode", "seat": seat, "pack": 0}) for seat in (0, 1, 0, 0, 1)]
    log = LogFile(Path(write("\n".join([header, pack, *starts, ""]), "old.jsonl")))
    found = list(log.milestones())
    assert [record.episode for _, record in found] == [1, 1, 2, 3, 3]
    assert [record.episode for _, record in log.records(found[2][0])] == [2, 3, 3]
