import pytest

from ruleplay.core.contract.game_files import Home
from ruleplay.core.errors import UserError
from ruleplay.core.reading import parsers


@pytest.mark.parametrize(
    ("second", "place"),
    [
        ('// words\nword: ("aye"\n', "more.lark:2: "),
        ('word: "aye"\n\nother = "nay"', "more.lark:3: "),
        ('word: "aye\n', "more.lark:1: "),
        ("// missing\nword: missing", "more.lark:2: "),
        ("word: /(/", "tiny.lark: "),
        ("%import nowhere.word", "tiny.lark: "),
        ('word: a | b\na: "x"\nb: "x"', "tiny.lark: "),
    ],
)
def test_a_mistake_in_a_games_grammar_names_its_place(tmp_path, monkeypatch, second, place):
    (tmp_path / "tiny.lark").write_text("start: word\n")
    (tmp_path / "more.lark").write_text(second)
    monkeypatch.setattr(parsers, "home_of", lambda _: Home(tmp_path, None, tmp_path, tmp_path))
    with pytest.raises(UserError, match=place):
        parsers.build_parser("game", "tiny", more=second)
