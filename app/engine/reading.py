"""Reads a deal as people type or paste it.

A text's shape decides its kind: a link, a deck, a day or a number. The text is then read strictly
as that kind, so that a typo causes an error instead of opening another deal.
"""

import re
from datetime import date

from . import days, decks, links, queries
from .deals import Deal
from .errors import LONGEST_QUOTE, BadDeal
from .typed import ELLIPSIS, tidy

# The first line of a shared result begins with the game's name.
_NAME_OF_GAME = re.compile(r"^\W*(?:Clock Patience|時計ソリティア) ?[·・] ?")
_QUOTED = re.compile(r"""["'“‘「(\[](.*)["'”’」)\]]""")
_END_OF_SENTENCE = " .,;!?。、"

_LABEL = re.compile(
    r"^(?:(?:deal|game) ?(?:of |number|no\.?(?![a-z]))?|number|no\.|(?:ゲーム)?(?:番号)?)[\s:#]*",
    re.IGNORECASE,
)
# "No" is removed only after the check for a date, because "No 21" may be a typo for "Nov 21".
_BARE_NO = re.compile(r"^no[ #]*", re.IGNORECASE)
_NUMBER_SHAPE = re.compile(r"-?\d(?:[\d\s,.'/-]|[^\W\d](?=\d))*番?")
_NUMBER = re.compile(r"-?\d+|\d{1,3}([,.' ])\d{3}(?:\1\d{3})*")
# Twelve digits are already out of range, and `int` refuses a text of thousands of digits.
_MAX_DIGITS = 12


def read_deal(text: int | str, today: date | None = None) -> Deal:
    """The deal that `text` names, or `BadDeal` with the cause. A day with no year needs `today`."""
    if isinstance(text, int):
        return Deal.numbered(text)
    tidied = tidy(text)
    if not links.is_link(tidied):
        return _read(tidied, text, today)
    _path, query = links.address_in(tidied)
    return deal_in_query(queries.parse(query, {"deal"}).get("deal", []))


def deal_in_query(values: list[str]) -> Deal:
    """The deal that the values of an address's `deal` parameter name."""
    if not values:
        raise BadDeal("link_without_deal", "This link names no deal.")
    if len(set(values)) > 1:
        raise BadDeal("several_deals", "This names more than one deal. Give just one.")
    # The server does not know the date of whoever opens a link, so a day in one needs its year.
    return _read(tidy(values[0]), values[0], today=None)


def _read(text: str, typed: str, today: date | None) -> Deal:
    """Read a deck, a day or a number. `typed` is the original text, and `text` its tidied form."""
    words = decks.words_of(text)
    if decks.is_deck(words):
        return decks.read_deck(words, text, typed)
    # What is left of a shortened number or day would be another deal.
    if ELLIPSIS.search(text):
        raise _unreadable()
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
    raise _unreadable()


def _unreadable() -> BadDeal:
    return BadDeal(
        "unreadable_deal",
        "Give a number such as 617, a day such as 2026-12-25, a link, or 52 cards such as QH 10S.",
    )


def _unwrapped(text: str) -> str:
    """Remove the game's name, quotation marks and final punctuation from around the text."""
    phrase = _NAME_OF_GAME.sub("", text).rstrip(_END_OF_SENTENCE)
    if quoted := _QUOTED.fullmatch(phrase):
        return quoted[1].strip().rstrip(_END_OF_SENTENCE)
    return phrase


def _read_number(text: str) -> Deal:
    if not _NUMBER.fullmatch(text):
        quote = text[:LONGEST_QUOTE]
        message = f'"{quote}" is not a deal number. Use digits only.'
        raise BadDeal("unreadable_number", message, unreadable=[quote])
    digits = re.sub(r"[,.' ]", "", text).lstrip("0") or "0"
    return Deal.numbered(int(digits[:_MAX_DIGITS]))
