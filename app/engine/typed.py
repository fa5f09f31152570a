"""Text as people type it, made plain before it is read."""

import re
import unicodedata
from bisect import bisect_left

from .errors import BadDeal

# As it is given, and with each run of spaces or of blank lines counted as one.
LONGEST_TEXT = 50_000
_LONGEST_TIDIED = 8000
_EMOJI_SELECTORS = "\ufe0e\ufe0f"


def tidy(text: str) -> str:
    """Fold full-width forms and runs of spaces, and drop what is invisible, such as a BOM."""
    too_long = BadDeal("deal_too_long", f"A deal is at most {_LONGEST_TIDIED:,} characters long.")
    if len(text) > LONGEST_TEXT:
        raise too_long
    folded = unicodedata.normalize("NFKC", text).replace("\u200b", " ")
    spaced = re.sub(r"\s+", _one_space, folded)
    if len(spaced) > _LONGEST_TIDIED:
        raise too_long
    return "".join(filter(_is_visible, spaced)).strip()


def span_as_typed(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a part of the tidied text lies in the text itself."""

    def shortest_prefix(tidied_length: int) -> int:
        lengths = range(len(text) + 1)
        return bisect_left(lengths, tidied_length, key=lambda length: len(tidy(text[:length])))

    start, end = span
    return shortest_prefix(start + 1) - 1, shortest_prefix(end)


def _one_space(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] or "\r" in gap[0] else " "


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in {"Cf", "Cs"} and character not in _EMOJI_SELECTORS
