"""Spots the votes that a debate speech might be taken to announce."""


def announced_votes(text: str) -> frozenset[str]:
    return frozenset(vote for vote in ("aye", "nay") if vote in text.lower())
