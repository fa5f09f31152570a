"""Reading a deal as people type or paste it: a number, a day, a link or a real deck's cards."""

import re
import unicodedata
from datetime import date
from urllib.parse import unquote_plus

from .cards import DECK
from .days import day_in
from .deals import Deal
from .decks import LONGEST_QUOTE, cards_in
from .errors import BadDeal
from .rules import Rule

# As it is given, and with each run of spaces or of blank lines counted as one.
LONGEST_TEXT, _LONGEST_TIDIED = 50_000, 8000
# Mail may break a link across lines at any letter, and quote each line.
_BREAK = r"[\s>]*"
_DEAL = re.compile(_BREAK.join(["[?&]", "(?:amp;)*", *"deal=", ""]), re.IGNORECASE)
_RULE = re.compile(_BREAK.join(["[?&]", "(?:amp;)*", *"rule=", ""]), re.IGNORECASE)
_LINK = re.compile(r"://|^www\.|/[a-z]{2}/|\?\w+=")
# Before another parameter, a value is all that stands there. At the end, prose may follow it.
_INNER_VALUE = re.compile(r"([^&?=/]*)&[\w\s>;]+=")
_LAST_VALUE = re.compile(r"#?[A-Za-z0-9%+,._♠-♧-]*")
_MORE_CARDS = re.compile(r"(?<=[A-Z])(?:\s+[0-9ATJQKCDHS+%,]+\b)+")
_MORE_DIGITS = re.compile(r"[^\w&#]*\d")
_PUNCTUATION = " .,;:!?。、\"'“”‘’「」()[]"
_LABEL = re.compile(r"^(?:deal|game|no\.?|\w*番号)?[\s:#]*", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+|-?\d{1,3}(?:[,.' ]\d{3})+")
_NAME_OF_GAME = re.compile(r"^\D*[·・] ?")  # A shared result begins with it.


def read_deal(text: int | str, today: date | None = None) -> Deal:
    """The deal that `text` names, or `BadDeal` with the cause. A day with no year needs `today`."""
    if isinstance(text, int):
        return Deal.numbered(text)
    text = tidy(text)
    linked = {_bare(_value(text[found.end() :]), today) for found in _DEAL.finditer(text)}
    if len(linked) > 1:
        raise BadDeal("several_deals", "This names more than one deal. Give just one.")
    if not linked and _LINK.search(text):
        raise BadDeal("link_without_deal", "This link names no deal.")
    return linked.pop() if linked else _bare(text, today)


def is_link(text: str) -> bool:
    return _DEAL.search(tidy(text)) is not None


def read_rule(text: str) -> Rule | None:
    """The rule that a link names, if it names any."""
    found = _RULE.search(text := tidy(text))
    if found is None:
        return None
    for rule in Rule:
        if re.match(rf"{_BREAK.join(rule)}(?!-?[a-z0-9])", text[found.end() :], re.IGNORECASE):
            return rule
    raise BadDeal("bad_rule", f"The rules are {', '.join(Rule)}.")


def _value(rest: str) -> str:
    """The value that `rest` begins with. Dashes after it are prose."""
    if inner := _INNER_VALUE.match(rest):
        return tidy(unquote_plus(re.sub(r"[\s>]", "", inner[1])))
    last = next(_LAST_VALUE.finditer(rest))
    if _MORE_DIGITS.match(rest, last.end()) and last[0].strip("#.,").isdecimal():
        raise BadDeal("link_broken", "The link's number is broken in two. Join it up.")
    value = rest[: (_MORE_CARDS.match(rest, last.end()) or last).end()]
    return tidy(unquote_plus(value.partition("--")[0].removesuffix("-")))


def _bare(text: str, today: date | None) -> Deal:
    """A number, a day or a deck."""
    core = _NAME_OF_GAME.sub("", text).strip(_PUNCTUATION)
    if number := _NUMBER.fullmatch(_LABEL.sub("", core)):
        # Any longer number is out of range too, and Python would refuse to convert it.
        return Deal.numbered(int(re.sub(r"[,.' ]", "", number[0]).lstrip("0")[:12] or 0))
    if day := day_in(core, today):
        return Deal.numbered(day.year * 10_000 + day.month * 100 + day.day)
    cards = tuple(card.meaning for card in cards_in(text))
    is_mostly_digits = sum(map(str.isdecimal, core)) > max(1, len(core) / 2)
    if is_mostly_digits and len(core) <= LONGEST_QUOTE and set(cards).isdisjoint(DECK):
        message = f'"{core}" is not a deal number. Use digits only.'
        raise BadDeal("unreadable_number", message, unreadable=[core])
    if not cards:
        raise BadDeal("deal_empty", "Give a deal number, a link or 52 cards.")
    return Deal(cards)


def tidy(text: str) -> str:
    """Fold full-width forms, and drop what is invisible: BOMs, joiners and emoji selectors."""
    too_long = BadDeal("deal_too_long", f"A deal is at most {_LONGEST_TIDIED:,} characters long.")
    if len(text) > LONGEST_TEXT:
        raise too_long
    folded = unicodedata.normalize("NFKC", text).replace("\u200b", " ")
    spaced = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", folded)
    if len(spaced) > _LONGEST_TIDIED:
        raise too_long
    seen = (it for it in spaced if unicodedata.category(it) not in {"Cf", "Cs"})
    return "".join(it for it in seen if it not in "\ufe0e\ufe0f").strip()
