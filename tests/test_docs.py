"""Follows the docs as a reader would: runs each command, makes each edit, and compares what is printed."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from ruleplay import load_pack, play_game
from ruleplay.cli import build_app
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.workbench.checking import check_pack
from ruleplay.workbench.examples import run_examples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROMPTED_EXAMPLES = """
examples:
  - name: the model's pick is played
    decision: vote
    given: {proposal: Seat 0 gains 4 points.}
    advisor: {pick: aye}
    expect: {choice: aye, source: advisor}
  - name: a veto stops its pick
    decision: vote
    given: {proposal: Seat 1 loses 4 points.}
    advisor: {pick: aye}
    expect: {choice: nay, fired: [no-aye-to-a-loss]}
  - name: the model's draft is played
    decision: proposal
    advisor: {draft: Seat 1 gains 9 points.}
    expect: {choice: Seat 1 gains 9 points., source: advisor}
  - name: a veto stops its draft
    decision: proposal
    advisor: {draft: Seat 2 gains 9 points.}
    expect: {source: rules}
"""


def blocks_of(page):
    """Each fenced block's language, the file that it is to be saved as, and its text."""
    return re.findall(r"(?ms)^```(\w+) ?(.*?)\n(.*?)^```", page.read_text(encoding="utf-8"))


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def pages_with(language):
    pages = [page for page in PAGES if any(kind == language for kind, _, _ in blocks_of(page))]
    return pytest.mark.parametrize("page", pages, ids=name_of)


def edit(diff):
    path, lines = Path("mine.yaml"), diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), encoding="utf-8")


def follow(session, run):
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        line, _, shown = step.partition("\n")
        command, _, target = line.partition(" >> ")
        program, *arguments = shlex.split(command)
        result = run(*arguments)
        assert program == "ruleplay"
        assert result.code == (2 if " error" in shown else 1 if ": 0 of " in shown else 0), result.err
        if target:
            with Path(target).open("a", encoding="utf-8") as file:
                file.write(result.out)
        pattern = re.escape(shown).replace(re.escape("...\n"), "...").replace(re.escape("..."), "...")
        assert re.match(pattern.replace("...", ".*?"), result.out + result.err, re.S), (line, result)
        follow_hints(result, run)


def follow_hints(result, run):
    """Runs each command that was printed, and each that those print."""
    for command in re.findall(r"(?m)(?:^  |: |`)ruleplay ([^`\n]+)", result.out + result.err):
        followed = run(*shlex.split(command))
        assert followed.code == 0, (command, followed.err)
        follow_hints(followed, run)


@pages_with("console")
def test_the_page_can_be_followed(run, write, page):
    for kind, file, body in blocks_of(page):
        if kind == "console":
            follow(body, run)
        elif kind == "diff":
            edit(body)
        elif file:
            write(body, file)


@pages_with("python")
def test_the_pages_python_runs(write, page):
    for kind, _, body in blocks_of(page):
        if kind == "python":
            exec(body, {"__name__": __name__})


@pages_with("sh")
def test_commands_that_are_too_slow_to_run_name_real_options(page):
    commands = get_command(build_app([])).commands
    scripts = "".join(body for kind, _, body in blocks_of(page) if kind == "sh").replace("\\\n", "")
    for name, arguments in re.findall(r"\bruleplay (\w+)([^\n#;]*)", scripts):
        known = {option for parameter in commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= known, (name, arguments)


def test_the_references_examples_add_up_to_a_bot():
    texts = [body for kind, _, body in blocks_of(ROOT / "docs/rule-language.md") if kind == "yaml"]
    pack = rebuild_pack(
        PackSource("reference", tuple(SourceFile(f"{n}.yaml", text) for n, text in enumerate(texts)))
    )
    assert [problem for problem in check_pack(pack) if "briefing" not in problem.message] == []
    assert run_examples(pack).passed == 1
    warnings = []
    assert not any(play_game([pack, pack], warn=warnings.append).defaults)
    assert warnings == []


def test_the_prompted_pack_plays_the_models_move_unless_a_veto_stops_it(write):
    text = next(body for _, file, body in blocks_of(ROOT / "docs/advisor.md") if file == "prompted.yaml")
    assert len(text.splitlines()) <= 10
    write(text + PROMPTED_EXAMPLES, "prompted.yaml")
    assert run_examples(load_pack("prompted.yaml")).passed == 4


def test_the_readme_leads_to_every_page():
    table = PAGES[0].read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page for page in PAGES[1:] if f"({name_of(page)}" not in table] == []


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("examples/*/README.md")], ids=name_of
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (path or page.name)).read_text(encoding="utf-8", errors="replace")
        headings = re.findall(r"(?m)^#+ (.*)", text)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        ]
