"""What `facts GAME` and `new GAME` must do for any game, shipped or plugged in."""

import json
import re
from pathlib import Path

from ruleplay import load_pack
from ruleplay.core.loading.merging import settable


def rows_of(listing):
    """By the title of each section, the words of each of its rows."""
    sections = {}
    for block in listing.strip().split("\n\n"):
        title = re.match(r"[^:\n]+", block)[0]
        rows = re.findall(r"(?m)^  (\(as in \w+\)|\w+) +(.*(?:\n {3,}.*)*)", block)
        sections[title] = {name: " ".join(words.split()) for name, words in rows}
    return sections


def explained(sections, title):
    """A section's facts, with those that it only names looked up where it says that they are."""
    facts = {}
    for name, words in sections[title].items():
        if owner := re.fullmatch(r"\(as in (\w+)\)", name):
            facts |= {
                each: next(rows[each] for at, rows in sections.items() if at.split()[-1] == owner[1])
                for each in words.split(", ")
            }
        else:
            facts[name] = words
    return facts


def check_facts_are_short(run, game):
    listing = run("facts", game).out
    assert len(listing.splitlines()) <= 80
    sections = rows_of(listing)
    kinds = [title.split()[0] for title in sections]
    assert kinds[0] == "DECISION" and kinds == sorted(kinds, key=["DECISION", "EVENT", "MORE"].index)
    facts = [row for rows in sections.values() for row in rows.items() if not row[0].startswith("(")]
    assert len(facts) == len(set(facts))


def check_each_fact_is_one_printed_step_away(run, game):
    overview = rows_of(run("facts", game).out)
    more = overview["MORE"]
    records = more["records"].split(", ")
    listings = [overview, *(rows_of(run("facts", game, topic).out) for topic in (*records, *more))]
    for section in json.loads(run("facts", game, "--json").out):
        title = f"{section['kind'].upper()} {section['name']}".strip()
        assert section["kind"] != "record" or section["name"] in records
        for entry in section["entries"]:
            shown = explained(next(each for each in listings if title in each), title)[entry["name"]]
            for part in (entry["type"], entry["meaning"].rstrip("."), entry["example"]):
                assert "".join(part.split()) in shown.replace(" ", ""), (title, entry)


def uncommented(path):
    return re.sub(r"(?m)^( +)# ", r"\1", Path(path).read_text(encoding="utf-8"))


def values_of(pack):
    return {name: each.value for name, each in settable(pack.spec.params).items()}


def check_new_packs_are_short_and_work(run, game):
    for name, most_lines, options in (("own.yaml", 40, []), ("blank.yaml", 24, ["--blank"])):
        assert run("new", game, name, *options).code == 0
        assert len(Path(name).read_text(encoding="utf-8").splitlines()) <= most_lines
        Path("used.yaml").write_text(uncommented(name), encoding="utf-8")
        assert run("check", name, "used.yaml").out == f"{name}: ok\nused.yaml: ok\n"
        used = load_pack("used.yaml")
        assert "my-first-rule" in [
            rule.id for each in used.decisions.values() for rule in each.rulebook.rules
        ]
        if not options:
            assert values_of(used) == values_of(load_pack(game=game))
            for each in (name, "used.yaml"):
                assert f"{each}: 1 of 1 examples pass" in run("test", each).out
