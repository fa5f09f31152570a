"""Normalises typed or pasted text before it is parsed."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from .errors import BadDeal

Span = tuple[int, int]

# The length limits before and after runs of spaces and blank lines are collapsed.
LONGEST_TEXT = 50_000
_LONGEST_TIDIED = 8000
# A chat puts one of these where it has cut a text short.
ELLIPSIS = re.compile(r"\.\.|[…‥⋯]")
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
# Unicode normalisation takes quadratic time over a run of accents, so it is given short pieces. A
# piece never ends between a kana and its voicing mark.
_PIECE = re.compile(".{1,40}[\u3099\u309a\uff9e\uff9f]?", re.DOTALL)


def tidy(text: str) -> str:
    """Fold full-width forms and runs of spaces, and drop what is invisible, such as a BOM."""
    _require_at_most(LONGEST_TEXT, len(text))
    spaced = _single_spaced(text)
    _require_at_most(_LONGEST_TIDIED, len(spaced) - spaced.count("\n\n"))
    folded = "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(spaced))
    # Check again, because normalisation expands some characters into whole words.
    _require_at_most(_LONGEST_TIDIED, len(folded) - folded.count("\n\n"))
    invisible = {ord(character): None for character in set(folded) if not _is_visible(character)}
    return _single_spaced(folded.translate(invisible))


def spans_as_typed(text: str, spans: Iterable[Span]) -> list[Span]:
    """Where parts of the tidied text lie in the text itself.

    Both texts have the same visible characters in the same order, so those are counted.
    """
    tidied = tidy(text)
    visible = {character: _count_visible(character) for character in set(text + tidied)}
    in_text = list(accumulate(map(visible.__getitem__, text)))
    in_tidied = list(accumulate(map(visible.__getitem__, tidied), initial=0))
    return [
        (bisect_left(in_text, in_tidied[start] + 1), bisect_left(in_text, in_tidied[end]) + 1)
        for start, end in spans
    ]


def _require_at_most(limit: int, length: int) -> None:
    if length > limit:
        raise BadDeal("deal_too_long", f"A deal is at most {_LONGEST_TIDIED:,} characters long.")


def _single_spaced(text: str) -> str:
    """Collapse whitespace, so that words are separated by one space, line break or blank line."""
    lines = text.replace("\u200b", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    spaced = "\n".join([" ".join(line.split()) for line in lines])
    return re.sub("\n{3,}", "\n\n", spaced).strip()


def _count_visible(character: str) -> int:
    """Count the visible code points in a character's decomposition, which `tidy` preserves."""
    marks = unicodedata.normalize("NFKD", character)
    return len("".join(marks.split())) if _is_visible(character) else 0


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in {"Cf", "Cs"} and character not in _EMOJI_SELECTORS
