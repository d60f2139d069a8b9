import json
from pathlib import Path

import pytest

from ruleplay import PackError, load_pack


def pack_with(write, base, grammar):
    write(grammar, "my.lark")
    return write(f"extends: {base}\ngrammar: my.lark\n")


def test_a_line_stands_for_each_way_to_read_it(write):
    grammar = '// Mine\n\n%extend gain: ("scoops" | "snaps") "up"?  # more\n  | ["really"] "rakes in"\n'
    phrases = load_pack(pack_with(write, "vote-plan", grammar)).phrases
    spelled = [line.removeprefix("%extend gain: ").replace('"', "") for line in phrases.splitlines()]
    assert spelled == ["scoops up", "scoops", "snaps up", "snaps", "really rakes in", "rakes in"]


@pytest.mark.parametrize(
    ("game", "base", "grammar", "arguments", "reading"),
    [
        ("nomic", "vote-plan", '%extend gain: "hoovers up"', ["Seat 1 hoovers up 3 points."], '"points": 3'),
        ("rumor", "gossip", '%extend my_clue_says: MY "zog" "is"', ["My zog is DRY."], '"own_clue"'),
        ("rumor", "gossip", '\ufeff%extend SAYS: "zogs"\r\n', ["Bolt zogs DRY."], '"report"'),
        ("cah", "stock", '%extend BLANK: "%s"', ["I like %s.", "--card", "Jam."], "I like jam."),
    ],
)
def test_each_game_reads_a_phrase_of_ours(run, write, game, base, grammar, arguments, reading):
    assert reading not in run("parse", game, *arguments, "--json").out
    assert reading in run("parse", game, *arguments, "--json", "--pack", pack_with(write, base, grammar)).out


@pytest.mark.parametrize(
    ("base", "line", "span", "fix"),
    [
        ("vote-plan", '%extend gian: "bags"', "gian", "did you mean `gain`?"),
        ("vote-plan", '%extend GAIN: "bags"', "GAIN", "did you mean `gain`?"),
        ("vote-plan", "%extend gain: bags", "bags", "quoted words"),
        ("vote-plan", "%extend gain: 'bags'", "'bags'", "double quotes"),
        ("vote-plan", '%extend gain "bags"', '%extend gain "bags"', "lacks its colon"),
        ("vote-plan", 'gain: "bags"', "gain:", "%extend NAME"),
        ("vote-plan", '%extend gain: "the"', '%extend gain: "the"', 'more than "the"'),
        ("vote-plan", '%extend gain: "bags"?', '%extend gain: "bags"?', "without a `?`"),
        ("gossip", '%extend SAYS: "points out"', '%extend SAYS: "points out"', "one quoted word"),
        ("gossip", '%extend _says: "x" SAYZ', "SAYZ", "did you mean `SAYS`?"),
        ("gossip", "%extend score: SHARE", "%extend score: SHARE", "already has"),
    ],
)
def test_a_mistake_names_the_users_file_and_line(write, base, line, span, fix):
    sound = '%extend lose: "zogs"' if base == "vote-plan" else '%extend SAYS: "zogs"'
    with pytest.raises(PackError) as refusal:
        load_pack(pack_with(write, base, f"{sound}\n{line}\n{sound}\n"))
    (problem,) = refusal.value.problems
    assert str(problem.place) == "my.lark:2"
    assert line[problem.place.column :][: problem.place.width] == span
    assert fix in f"{problem.message} {problem.help}"


def test_a_log_replays_its_grammar_after_the_files_are_gone(run, write):
    write('%extend gain: "hoovers up"', "packs/my.lark")
    text = "{id: shared-point, say: Every player hoovers up 1 point.}"
    write(
        f"extends: vote-plan\ngrammar: my.lark\ndecide: {{proposal: {{texts: [{text}]}}}}", "packs/base.yaml"
    )
    run("play", "nomic", write("extends: packs/base.yaml"), "--log", "log.jsonl")
    for name in ("packs/my.lark", "packs/base.yaml", "mine.yaml"):
        Path(name).unlink()
    assert run("replay", "log.jsonl").code == 0
    assert (
        json.loads(run("why", "log.jsonl", "1", "--json").out)["choice"] == "Every player hoovers up 1 point."
    )
