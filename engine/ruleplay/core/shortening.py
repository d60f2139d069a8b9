"""Anyone's text as one line of a given width."""


def cut(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def clipped(text: str, width: int) -> str:
    """Cut after a whole word, unless that would lose most of it."""
    text = " ".join(text.split())
    return text if len(text) <= width else _whole_words(text, width - 3) + "..."


def abridged(text: str, width: int) -> str:
    """Candidates often open alike, so their ends are kept too."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    start = _whole_words(text, width // 3)
    return f"{start}...{_whole_words(text[::-1], width - len(start) - 3)[::-1]}"


def _whole_words(text: str, width: int) -> str:
    end = text.rfind(" ", 0, width + 1)
    return text[: end if end > width // 3 else width]


def tidy(text: str, width: int = 24) -> str:
    """Anyone's text as a short label."""
    return cut("".join(mark if mark.isprintable() else " " for mark in text[: 4 * width]), width)


def named(candidate: str, width: int = 70) -> str:
    """A move, in quotation marks unless it is one word."""
    is_word = candidate and " " not in candidate.strip()
    return cut(candidate, width) if is_word else f'"{abridged(candidate, width)}"'
