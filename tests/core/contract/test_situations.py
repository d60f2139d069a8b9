from pydantic import BaseModel, Field

from ruleplay.kit import SituationModel


class Bid(SituationModel):
    words: str = "it's {odd}"
    hidden: int = Field(default=1, repr=False)


class Auction(SituationModel):
    bids: list[Bid]
    limit: float | None = None


def test_a_situation_is_written_as_pydantic_writes_it_so_that_old_logs_draw_the_same_chances():
    auction = Auction(bids=[Bid(), Bid(words="é")], limit=2)
    assert (
        repr(auction)
        == BaseModel.__repr__(auction)
        == """Auction(bids=[Bid(words="it's {odd}"), Bid(words='é')], limit=2.0)"""
    )
