from dataclasses import MISSING, fields, replace

from ruleplay.games.rumor.reader.messages import read_message
from ruleplay.games.rumor.reader.statements import Statement


def test_messages_of_one_outline_each_keep_their_own_names_answers_and_words():
    for speaker, other, options, side in [
        ("Bolt", "Sprocket", ("FLOODED", "DRY"), "DRY"),
        ("Sprocket", "Rivet", ("STOLEN", "DELAYED"), "STOLEN"),
    ]:
        text = f"My clue says {side}. {other} has {side}. {other} wobbles."
        message = read_message(text, speaker, options)
        assert [(each.about, each.side) for each in message.statements] == [(speaker, side), (other, side)]
        assert (message.unsure, message.mentions) == ((f"{other} wobbles.",), {other, side})


def test_renaming_a_statement_keeps_every_other_field():
    unusual = {each.name: each.name for each in fields(Statement) if each.default is not MISSING}
    statement = Statement("report", "about", **unusual)
    renamed = statement.renamed({"about": "Bolt", "side": "DRY", "via": "Rivet", "route": "no name"})
    assert renamed == replace(statement, about="Bolt", side="DRY", via="Rivet")
