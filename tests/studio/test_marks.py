from ruleplay import load_pack
from ruleplay.studio.page.marks import Sheet
from ruleplay.workbench.entries import entries_of


def test_a_trait_has_its_meaning_when_it_is_called_too():
    sheet, entries = Sheet("mine.yaml", "backs\nbacks(1)"), entries_of(load_pack("nomic/champion"))
    named, called = (each["attributes"] for each in sheet.meanings(entries, range(3)))
    assert called == named
