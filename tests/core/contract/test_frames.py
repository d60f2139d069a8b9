from enum import StrEnum

import pytest
from pydantic import Field, ValidationError, model_validator

import ruleplay
from ruleplay.core.contract.frames import contents_of
from ruleplay.kit import Tolerant, remembering


class Bid(Tolerant):
    amount: int = Field(1, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _bare_number(cls, given):
        return {"amount": given} if isinstance(given, int) else given


class Lot(Tolerant):
    name: str
    first: Bid | None = None
    last: Bid | None = None


def test_an_unusable_field_takes_its_default_and_spoils_no_other():
    lot = Lot.model_validate({"name": "vase", "first": -3, "last": "nonsense"})
    assert (lot.name, lot.first.amount, lot.last) == ("vase", 1, None)


def test_a_field_with_no_default_must_still_be_usable():
    with pytest.raises(ValidationError):
        Lot.model_validate({"name": 7})


def test_contents_depend_on_values_alone():
    shared = ["aye"]
    assert contents_of([shared, shared]) == contents_of([["aye"], ["".join("aye")]])
    assert (
        len({contents_of(value) for value in (1, 1.0, True, "1", "\ud800", StrEnum("Odd", "one").one)}) == 6
    )


def test_a_frame_is_read_once_unless_it_has_changed():
    calls = []
    total = remembering(lambda frame: calls.append(frame) or sum(frame["points"]))
    frame = {"points": [1, 2]}
    assert (total(frame), total({"points": [1, 2]}), len(calls)) == (3, 3, 1)
    frame["points"][0] = 5
    assert total(frame) == 7


def test_only_a_few_frames_are_remembered():
    calls = []
    read = remembering(lambda frame: calls.append(frame) or 1)
    for frame in (*range(1000), 0, "long" * 10_000, "long" * 10_000):
        read(frame)
    assert len(calls) == 1003


def test_a_pack_with_no_rule_for_statements_reads_no_message(monkeypatch):
    monkeypatch.setattr("ruleplay.games.rumor.player.read_message", None)
    ruleplay.play_game([ruleplay.load_pack("rumor/gossip")] * 2, warn=pytest.fail)
