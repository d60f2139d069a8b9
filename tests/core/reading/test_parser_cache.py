import os
import random
import re
import sys
from pathlib import Path

import pytest

import ruleplay
from ruleplay.core.contract.game_files import Home
from ruleplay.core.reading import parser_cache, parsers
from ruleplay.core.reading.reader import Reader


@pytest.fixture
def tables(tmp_path, monkeypatch):
    monkeypatch.setattr(parsers, "cache_from_source", lambda _: str(tmp_path / "tables"))
    monkeypatch.setattr(Home, "grammar", lambda *_: 'start: "aye"')
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    parsers.build_parser("ruleplay.games.cah", "tiny")
    (tmp_path / "tables.lark").rename(tmp_path / "beside the code")
    (kept,) = tmp_path.glob("ruleplay/parsers/*")
    return kept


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
        (tables.parents[2] / "tables.lark").unlink(missing_ok=True)
        assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")
        assert tables.read_bytes() != damaged


def test_damaged_parser_tables_that_cannot_be_replaced_are_not_used(tables, monkeypatch):
    def refuse(*_):
        raise PermissionError

    tables.write_bytes(tables.read_bytes().replace(b"aye", b"nay"))
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")


def test_a_packs_own_parser_is_kept_apart_from_the_games(tables, monkeypatch):
    own = '%extend start: "yea"'
    parsers.build_parser("ruleplay.games.cah", "tiny", own)
    monkeypatch.setattr(sys.modules["lark.lark"], "load_grammar", None)
    assert parsers.build_parser("ruleplay.games.cah", "tiny", own).parse("yea")
    assert len(parsers.build_parser("ruleplay.games.cah", "tiny").terminals) == 1


def test_another_user_of_a_read_only_image_needs_no_cache_folder(tables, tmp_path, monkeypatch):
    (tmp_path / "beside the code").rename(tmp_path / "tables.lark")
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    monkeypatch.setattr(sys.modules["lark.lark"], "load_grammar", None)
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")


def test_a_parser_that_another_user_left_in_the_cache_is_not_loaded(tables, monkeypatch):
    theirs = os.stat_result((0, 0, 0, 0, os.geteuid() + 1, 0, 0, 0, 0, 0))
    monkeypatch.setattr(parser_cache.os, "fstat", lambda _: theirs)
    monkeypatch.setattr(parser_cache.pickle, "loads", pytest.fail)
    assert parsers.build_parser("ruleplay.games.cah", "tiny").parse("aye")


def test_only_so_many_parsers_are_kept(tables, monkeypatch):
    monkeypatch.setattr(parser_cache, "MOST_KEPT", 3)
    for word in "abcde":
        parsers.build_parser("ruleplay.games.cah", "tiny", f'%extend start: "{word}"')
    assert len(list(tables.parent.iterdir())) == 3


def test_one_module_knows_larks_internals():
    sources = Path(ruleplay.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if re.search(r"(from|import) lark\.", path.read_text("utf-8"))]
    assert users == ["lark_internals.py"]
