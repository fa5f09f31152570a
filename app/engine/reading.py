"""Reading a deal as people type or paste it.

A text's shape decides its kind: a link, a deck, a day or a number. It is then read strictly as that
kind, so a slip is refused, and never opens another deal.
"""

import re
from datetime import date

from . import days, decks, links
from .deals import Deal
from .errors import BadDeal
from .typed import tidy

# The first line of a shared result begins with the game's name.
_NAME_OF_GAME = re.compile(r"^\W*(?:Clock Patience|時計ソリティア) ?[·・] ?")
_QUOTED = re.compile(r"""["'“‘「(\[](.*)["'”’」)\]]""")
_END_OF_SENTENCE = " .,;!?。、"

_LABEL = re.compile(
    r"^(?:(?:deal|game) ?(?:of |number|no\.?(?![a-z]))?|number|no\.|(?:ゲーム)?(?:番号)?)[\s:#]*",
    re.IGNORECASE,
)
# This label is dropped only from what is no day, since "No 21" may be a slip for "Nov 21".
_BARE_NO = re.compile(r"^no[ #]*", re.IGNORECASE)
_NUMBER_SHAPE = re.compile(r"-?\d(?:[\d\s,.'/-]|[^\W\d](?=\d))*番?")
_NUMBER = re.compile(r"-?\d+|\d{1,3}([,.' ])\d{3}(?:\1\d{3})*")
# Enough to be out of range. Python refuses to convert thousands.
_MAX_DIGITS = 12


def read_deal(text: int | str, today: date | None = None) -> Deal:
    """The deal that `text` names, or `BadDeal` with the cause. A day with no year needs `today`."""
    if isinstance(text, int):
        return Deal.numbered(text)
    text = tidy(text)
    if not links.is_link(text):
        return _read(text, today)
    # Whoever opens a link does not tell the server their date.
    return _read(links.deal_named(text), today=None)


def _read(text: str, today: date | None) -> Deal:
    words = decks.words_of(text)
    if decks.is_deck(words):
        return decks.read_deck(words, text)
    phrase = _unwrapped(text)
    if not phrase:
        raise BadDeal("deal_empty", "Give a deal number, a day, a link or 52 cards.")
    phrase = _LABEL.sub("", phrase)
    if days.is_day(phrase):
        day = days.read_day(phrase, today)
        return Deal.numbered(int(f"{day:%Y%m%d}"))
    phrase = _BARE_NO.sub("", phrase)
    if _NUMBER_SHAPE.fullmatch(phrase):
        return _read_number(phrase.removesuffix("番"))
    raise BadDeal(
        "unreadable_deal",
        "Give a number such as 617, a day such as 2026-12-25, a link, or 52 cards such as QH 10S.",
    )


def _unwrapped(text: str) -> str:
    """Without what a sentence or a shared result puts around a number or a day."""
    phrase = _NAME_OF_GAME.sub("", text).rstrip(_END_OF_SENTENCE)
    if quoted := _QUOTED.fullmatch(phrase):
        return quoted[1].strip().rstrip(_END_OF_SENTENCE)
    return phrase


def _read_number(text: str) -> Deal:
    if not _NUMBER.fullmatch(text):
        quote = text[: decks.LONGEST_QUOTE]
        message = f'"{quote}" is not a deal number. Use digits only.'
        raise BadDeal("unreadable_number", message, unreadable=[quote])
    digits = re.sub(r"[,.' ]", "", text).lstrip("0") or "0"
    return Deal.numbered(int(digits[:_MAX_DIGITS]))
