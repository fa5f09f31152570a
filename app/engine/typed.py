"""Text as people type it, made plain before it is read."""

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate

from .errors import BadDeal

# As it is given, and with each run of spaces or of blank lines counted as one.
LONGEST_TEXT = 50_000
_LONGEST_TIDIED = 8000
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
# Normalising takes quadratic time over a run of accents, so it is given short pieces. A kana keeps
# its voicing mark.
_PIECE = re.compile(".{1,40}[\u3099\u309a\uff9e\uff9f]?", re.DOTALL)


def tidy(text: str) -> str:
    """Fold full-width forms and runs of spaces, and drop what is invisible, such as a BOM."""
    _require_at_most(LONGEST_TEXT, len(text))
    spaced = _single_spaced(text)
    _require_at_most(_LONGEST_TIDIED, len(spaced) - spaced.count("\n\n"))
    folded = "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(spaced))
    # Some characters stand for whole words.
    _require_at_most(_LONGEST_TIDIED, len(folded) - folded.count("\n\n"))
    invisible = {ord(character): None for character in set(folded) if not _is_visible(character)}
    return _single_spaced(folded.translate(invisible))


def span_as_typed(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a part of the tidied text lies in the text itself. Both have the same ink, in order."""
    tidied = tidy(text)
    ink = {character: _ink_of(character) for character in set(text + tidied)}
    ink_so_far = list(accumulate(map(ink.__getitem__, text)))
    before, through = (sum(map(ink.__getitem__, tidied[:at])) for at in span)
    return bisect_left(ink_so_far, before + 1), bisect_left(ink_so_far, through) + 1


def _require_at_most(limit: int, length: int) -> None:
    if length > limit:
        raise BadDeal("deal_too_long", f"A deal is at most {_LONGEST_TIDIED:,} characters long.")


def _single_spaced(text: str) -> str:
    """Words are parted by one space, one line break or one blank line."""
    lines = text.replace("\u200b", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    spaced = "\n".join([" ".join(line.split()) for line in lines])
    return re.sub("\n{3,}", "\n\n", spaced).strip()


def _ink_of(character: str) -> int:
    """How many marks it makes, which no folding of it changes."""
    marks = unicodedata.normalize("NFKD", character)
    return len("".join(marks.split())) if _is_visible(character) else 0


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in {"Cf", "Cs"} and character not in _EMOJI_SELECTORS
