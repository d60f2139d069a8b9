"""Other people's games, installed beside the shipped ones."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from command import records
from ruleplay.core.audit.log import fingerprints
from ruleplay.core.contract import game_files, plugins

AUCTION = (Path(__file__).parent / "auction.txt").read_text(encoding="utf-8")
LOT = '{"type": "lot", "rid": 1, "prize": 14}\n'
FILES = {
    "auction/__init__.py": AUCTION + "\nimport dataclasses\nGAME = dataclasses.replace(GAME, parse=None)\n",
    "auction/rules/auction/champion.yaml": AUCTION.split('"""')[1],
    "auction/data/lots/prizes.txt": "14",
    "raises.py": "raise RuntimeError('no dice')",
    "leaves.py": "raise SystemExit(3)",
    "odd.py": "GAME = 3",
    "others-1.dist-info/METADATA": "Name: others\nVersion: 1\n",
    "others-1.dist-info/entry_points.txt": """[ruleplay.games]
auction = auction:GAME
raises = raises:GAME
leaves = leaves.inner:GAME
odd = odd:GAME
gone = gone:GAME
misnamed = auction:GAME
nomic = auction:GAME
""",
}


def forget():
    for cached in (plugins._entries, plugins._loaded, game_files.home_of, fingerprints._code_and_data):
        cached.cache_clear()
    for module in ("auction", "odd"):
        sys.modules.pop(module, None)


@pytest.fixture
def site(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (path := tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path / "site")
    forget()
    yield tmp_path / "site"
    forget()


@pytest.fixture
def decide(site, run, write, monkeypatch):
    def decide(*arguments):
        with Path(write(LOT, "frames.jsonl")).open(encoding="utf-8") as frames:
            monkeypatch.setattr(sys, "stdin", frames)
            return run("decide", *arguments)

    return decide


def test_a_game_plays_with_its_own_pack_and_needs_no_picture(decide, run):
    assert records(decide("auction", "--log", "log.jsonl").out) == [{"bid": 7}]
    assert "near-half" in run("why", "log.jsonl").out
    assert run("report", "log.jsonl", "-o", "page.html").code == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert "This game has no picture." in page and "near-half" in page
    for command in ("check auction/champion", "facts auction", "new auction", "replay log.jsonl"):
        assert run(*command.split()).code == 0, command


def test_a_server_is_recognised_past_broken_games(site):
    assert plugins.recognise(json.loads(LOT)).name == "auction"
    assert plugins.recognise({"type": "unheard of"}) is None


@pytest.mark.parametrize(
    ("command", "lack"),
    [
        ("play auction", "Auction has no referee"),
        ("serve auction", "Auction has no referee"),
        ("arena auction champion", "Auction has no referee"),
        ("parse auction hello", "Auction reads no text"),
        ("unread log.jsonl", "Auction reads no text"),
        ("fit log.jsonl", "Auction has nothing to fit"),
        ("fit log.jsonl --pack rumor/gossip", "Rumor has nothing to fit"),
        ("check mine.yaml", "Auction has no grammar"),
    ],
)
def test_a_command_names_the_part_that_a_game_lacks(decide, run, write, command, lack):
    decide("auction", "--log", "log.jsonl")
    write("game: auction\nextends: champion\ngrammar: my.lark\n")
    write('%extend YES: "aye"', "my.lark")
    result = run(*command.split())
    assert result.code == 2 and lack in result.err


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("raises", "no dice"),
        ("leaves", "SystemExit"),
        ("odd", "must name a `ruleplay.kit.Game`"),
        ("gone", "No module named 'gone'"),
        ("misnamed", "calls itself `auction`"),
    ],
)
def test_a_broken_game_says_what_is_wrong(site, run, game, cause):
    result = run("play", game)
    assert result.code == 2 and cause in result.err


def test_broken_and_duplicate_games_do_not_stop_the_others(site, run):
    result = run("demo")
    assert result.code == 0 and "Nomic Fable" in result.out and "Cogs Against Humanity" in result.out
    assert all(cause in result.err for cause in ("two games are named `nomic`", "no dice", "no referee"))


def test_a_games_fingerprints_follow_its_own_files(site):
    def of(game):
        fingerprints._code_and_data.cache_clear()
        return fingerprints.fingerprints(plugins.get_game(game))

    before, rumor = of("auction"), of("rumor")
    (site / "auction/data/lots/prizes.txt").write_text("15")
    assert of("auction")["data"] != before["data"] and of("auction")["code"] == before["code"]
    (site / "auction/more.py").write_text("MORE = 1")
    assert of("auction")["code"] != before["code"] and of("rumor") == rumor


def test_a_pack_loads_no_other_game_and_the_kit_no_picture():
    script = "import sys, ruleplay.kit; ruleplay.load_pack('vote-plan'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split())
    assert "ruleplay.games.nomic" in loaded
    assert not loaded & {"ruleplay.games.rumor", "ruleplay.kit.picture", "ruleplay.games.nomic.referee"}
