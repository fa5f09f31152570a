"""Reading a deal as people type or paste it: a number, a link or the cards of a real deck."""

import re
import unicodedata
from urllib.parse import unquote_plus

from .days import day_in
from .deals import Deal
from .decks import cards_in
from .errors import BadDeal
from .rules import Rule

# As it is given, and with each run of spaces or of blank lines counted as one.
LONGEST_TEXT = 50_000
_LONGEST_TIDIED = 8000
_LONGEST_QUOTE = 20


def _wrappable(word: str) -> str:
    """A pattern for a word that mail may have broken across lines, and quoted."""
    return r"[\s>]*".join(map(re.escape, word))


def _parameter(name: str) -> re.Pattern[str]:
    return re.compile(rf"[?&][\s>]*(?:amp;)*{_wrappable(name)}[\s>]*=[\s>]*", re.IGNORECASE)


_DEAL, _RULE = _parameter("deal"), _parameter("rule")
_LINK = re.compile(r"://|^www\.|/[a-z]{2}/|\?\w+=")
# Before another parameter, a value is all that stands there. At the end, prose may follow it.
_INNER_VALUE = re.compile(r"([^&?=/]*)&[\w\s>;]+=")
_LAST_VALUE = re.compile(r"#?[A-Za-z0-9%+,._♠-♧-]*(?:(?<=[A-Z])(?:\s+[0-9ATJQKCDHS+%,]+\b)*)?")
_MORE_DIGITS = re.compile(r"[^\w&#]*\d")
_PUNCTUATION = " .,;:!?。、\"'“”‘’「」()[]"
_NUMBER = re.compile(
    r"(?:deal|game|no\.?|\w*番号)?[\s:]*#?\s*(-?(?:\d+|\d{1,3}(?:[,.' ]\d{3})+))", re.IGNORECASE
)
# The first line of a shared result.
_TITLE = re.compile(r"^\W*(?:Clock Patience|時計ソリティア) ?[·・] ?")
# Dashes after a link are prose. One between two letters or figures is part of it.
_CLOSING_DASHES = re.compile(r"--.*|-$", re.DOTALL)


def read_deal(text: int | str) -> Deal:
    """The deal that `text` names. Raises `BadDeal`, naming the cause, for anything else."""
    if isinstance(text, int):
        return Deal.numbered(text)
    text = _tidy(text)
    linked = {_bare(_value(text[found.end() :])) for found in _DEAL.finditer(text)}
    if len(linked) > 1:
        raise BadDeal("several_deals", "This names more than one deal. Give just one.")
    if not linked and _LINK.search(text):
        raise BadDeal("link_without_deal", "This link names no deal.")
    return linked.pop() if linked else _bare(text)


def is_link(text: str) -> bool:
    return _DEAL.search(_tidy(text)) is not None


def read_rule(text: str) -> Rule | None:
    """The rule that a link names, if it names any."""
    found = _RULE.search(text := _tidy(text))
    if found is None:
        return None
    for rule in Rule:
        if re.match(rf"{_wrappable(rule)}(?!-?[a-z0-9])", text[found.end() :], re.IGNORECASE):
            return rule
    raise BadDeal("bad_rule", f"The rules are {', '.join(Rule)}.")


def _value(rest: str) -> str:
    """The value that `rest` begins with."""
    if inner := _INNER_VALUE.match(rest):
        return _tidy(unquote_plus(re.sub(r"[\s>]", "", inner[1])))
    last = _LAST_VALUE.match(rest)
    assert last
    if _MORE_DIGITS.match(rest, last.end()) and last[0].strip("#.,").isdecimal():
        raise BadDeal("link_broken", "The link's number is broken in two. Join it up.")
    return _tidy(unquote_plus(_CLOSING_DASHES.sub("", last[0])))


def _bare(text: str) -> Deal:
    """A number, a date or a deck."""
    core = _TITLE.sub("", text).strip(_PUNCTUATION)
    if day := day_in(core):
        return Deal.numbered(day.year * 10_000 + day.month * 100 + day.day)
    if number := _NUMBER.fullmatch(core):
        # Any longer number is out of range too, and Python would refuse to convert it.
        return Deal.numbered(int(re.sub(r"[,.' ]", "", number[1]).lstrip("0")[:12] or 0))
    digits = sum(map(str.isdecimal, core))
    if len(core) <= _LONGEST_QUOTE and digits > max(1, len(core) / 2) and not _is_cards(core):
        message = f'"{core}" is not a deal number. Use digits only.'
        raise BadDeal("unreadable_number", message, unreadable=[core])
    if cards := cards_in(text.removeprefix("#"), _LONGEST_QUOTE):
        return Deal(cards)
    raise BadDeal("deal_empty", "Give a deal number, a link or 52 cards.")


def _is_cards(text: str) -> bool:
    return bool(re.match(r"10[CDHS♠-♧]", text, re.IGNORECASE))


def _tidy(text: str) -> str:
    """Fold full-width forms, and drop what is invisible: BOMs, joiners and emoji selectors."""
    too_long = BadDeal("deal_too_long", f"A deal is at most {_LONGEST_TIDIED:,} characters long.")
    if len(text) > LONGEST_TEXT:
        raise too_long
    folded = unicodedata.normalize("NFKC", text).replace("\u200b", " ")
    spaced = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", folded)
    if len(spaced) > _LONGEST_TIDIED:
        raise too_long
    return "".join(
        character
        for character in spaced
        if unicodedata.category(character) not in {"Cf", "Cs"} and character not in "\ufe0e\ufe0f"
    ).strip()
