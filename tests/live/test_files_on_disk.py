import random
import sys
from pathlib import Path

import pytest

from ruleplay.core.contract.game_files import Home
from ruleplay.core.reading import parsers
from ruleplay.core.reading.reader import Reader
from ruleplay.live.session import PackChoice


@pytest.mark.parametrize("link", ["now", "now/top.yaml", "now/base.yaml", "now/own.lark"])
def test_a_repointed_link_anywhere_in_a_pack_is_taken_up(link, tmp_path):
    texts = {"top.yaml": "extends: base.yaml\n#", "base.yaml": "extends: gossip\ngrammar: own.lark\n#"}
    for version in ("one", "two"):
        (folder := tmp_path / version).mkdir()
        for name, text in (texts | {"own.lark": "//"}).items():
            for target in ("one", "two"):
                (folder / f"{target}-{name}").write_text(f"{text} version {target}\n")
            (folder / name).symlink_to(f"{version}-{name}")
    (tmp_path / "now").symlink_to("one")
    choice = PackChoice(str(tmp_path / "now" / "top.yaml"))
    path = tmp_path / link
    target = str(path.readlink()).replace("one", "two")
    path.unlink()
    path.symlink_to(target)
    choice.refresh(pytest.fail)
    assert "version two" in repr(choice.pack.source)


@pytest.fixture
def tables(tmp_path, monkeypatch):
    monkeypatch.setattr(parsers, "cache_from_source", lambda _: str(tmp_path / "tables"))
    monkeypatch.setattr(Home, "grammar", lambda *_: 'start: "aye"')
    parsers.build_parser("ruleplay.games.cah", "tiny")
    return tmp_path / "tables.lark"


def test_sound_parser_tables_are_used(tables, monkeypatch):
    monkeypatch.setattr(sys.modules["lark.lark"], "load_grammar", None)
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")


def test_parser_tables_of_an_older_grammar_are_not_used(tables, monkeypatch):
    monkeypatch.setattr(Home, "grammar", lambda *_: 'start: "nay"')
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("nay")


def test_a_readers_parser_is_kept_too(tables, monkeypatch):
    monkeypatch.setattr(Home, "grammar", lambda *_: 'WORD: /\\w+/\nvote: "aye"')
    Reader("ruleplay.games.cah", ["tiny"], ["vote"])
    monkeypatch.setattr(sys.modules["lark.lark"], "load_grammar", None)
    reader = Reader("ruleplay.games.cah", ["tiny"], ["vote"])
    assert reader.read(reader.vocabulary.words("aye"), ["vote"]).unread == ()


def test_damaged_parser_tables_are_built_again(tables):
    chance = random.Random(1)
    for _ in range(20):
        damaged = bytearray(tables.read_bytes())
        damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
        tables.write_bytes(damaged)
        assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")
        assert tables.read_bytes() != damaged


def test_damaged_parser_tables_that_cannot_be_replaced_are_not_used(tables, monkeypatch):
    def refuse(*_):
        raise PermissionError

    tables.write_bytes(tables.read_bytes().replace(b"aye", b"nay"))
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")
