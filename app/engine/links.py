"""Finding a deal and a rule in a link, which may have prose around it or be wrapped by mail."""

import re
from urllib.parse import unquote_plus

from .errors import BadDeal
from .rules import Rule
from .typed import tidy

# Mail may break a link across lines at any letter, and begin each line with ">".
_LINE_BREAK = r"[\s>]*"


def _maybe_broken(word: str) -> str:
    return _LINE_BREAK.join(word)


def _parameter(name: str) -> re.Pattern[str]:
    """A link that was copied out of HTML has "&amp;" for "&"."""
    parts = ["[?&]", "(?:amp;)*", _maybe_broken(name), "=", ""]
    return re.compile(_LINE_BREAK.join(parts), re.IGNORECASE)


_DEAL = _parameter("deal")
_RULE = _parameter("rule")
_ADDRESS = re.compile(r"://|^www\.|/(?:en|ja)/|\?\w+=")
# Before another parameter, a value is all that stands there. At the end, prose may follow it.
_INNER_VALUE = re.compile(r"([^&?=/]*)&[\w\s>;]+=")
_LAST_VALUE = re.compile(r"#?[A-Za-z0-9%+,._♠-♧-]*")
_MORE_CARDS = re.compile(r"(?<=[A-Z])(?:\s+[0-9ATJQKCDHS+%,]+\b)+")
_MORE_DIGITS = re.compile(r"[^\w&#]*\d")


def is_link(text: str) -> bool:
    return bool(_DEAL.search(text) or _ADDRESS.search(text))


def deals_named(text: str) -> list[str]:
    """The value of each `deal=` in a tidied text."""
    values = [_value(text[found.end() :]) for found in _DEAL.finditer(text)]
    if not values:
        raise BadDeal("link_without_deal", "This link names no deal.")
    return [tidy(unquote_plus(value)) for value in values]


def read_rule(text: str) -> Rule | None:
    """The rule that a link names, if it names any."""
    text = tidy(text)
    found = _RULE.search(text)
    if found is None:
        return None
    for rule in Rule:
        if re.match(rf"{_maybe_broken(rule)}(?!-?[a-z0-9])", text[found.end() :], re.IGNORECASE):
            return rule
    raise BadDeal("bad_rule", f"The rules are {', '.join(Rule)}.")


def _value(rest: str) -> str:
    """The value that `rest` begins with."""
    if inner := _INNER_VALUE.match(rest):
        return re.sub(r"[\s>]", "", inner[1])
    value = next(_LAST_VALUE.finditer(rest))[0]
    if value.strip("#.,").isdecimal() and _MORE_DIGITS.match(rest, len(value)):
        raise BadDeal("link_broken", "The link's number is broken in two. Join it up.")
    if wrapped := _MORE_CARDS.match(rest, len(value)):
        value += wrapped[0]
    # Dashes after a link are prose.
    return value.partition("--")[0].removesuffix("-")
