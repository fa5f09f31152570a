"""Finding a deal and a rule in a link, which may have prose around it or be wrapped by mail.

A value is what opening the link would give. If it is not clear where one ends, it is refused.
"""

import re
from urllib.parse import unquote_plus

from . import days, decks
from .errors import BadDeal
from .rules import Rule
from .typed import tidy

# Mail may break a link across lines at any letter, and begin each line with ">".
_LINE_BREAK = re.compile(r"\n[\n> ]*")


def _maybe_broken(word: str) -> str:
    return "\n?".join(word)


def _parameter(name: str) -> re.Pattern[str]:
    """A link that was copied out of HTML has "&amp;" for "&"."""
    escape = _maybe_broken("amp;")
    return re.compile(f"[?&]\n?(?:{escape}\n?)*{_maybe_broken(name)}\n?=\n?", re.IGNORECASE)


_DEAL = _parameter("deal")
_RULE = _parameter("rule")
_ADDRESS = re.compile(r"://|^www\.|/(?:en|ja)/|\?\w+=")
# Before another parameter, a value is all that stands there. At the end, prose may follow it.
_INNER_VALUE = re.compile(r"([^&?#=:]*)[&?][\w;]+=")
_LAST_VALUE = re.compile(r"(?:[A-Za-z0-9%+,._/♠-♧年月日]|-(?!-))*")
_WHOLE_DECK = re.compile(r"(?:(?:10|[A2-9TJQK])[CDHS](?:%2[0C]|[+,]| )*){52}", re.IGNORECASE)
_MORE_DIGITS = re.compile(r"[^\w&#]*\d")
# As after the 25 of "25 Dex 2026".
_WORD_AND_DIGIT = re.compile(r"[ ,./-]*[a-z]+[ ,./-]*\d", re.IGNORECASE)


def is_link(text: str) -> bool:
    return bool(_DEAL.search(_plain_breaks(text)) or _ADDRESS.search(text))


def deal_named(text: str) -> str:
    """The value of `deal=` in a tidied text. It may be repeated, as HTML shows a link twice."""
    _before, *rests = _DEAL.split(_plain_breaks(text))
    if not rests:
        raise BadDeal("link_without_deal", "This link names no deal.")
    named = _value(rests[0])
    if any(_value(rest) != named for rest in rests[1:]):
        raise BadDeal("several_deals", "This names more than one deal. Give just one.")
    return tidy(named)


def read_rule(text: str) -> Rule | None:
    """The rule that a link names, if it names any."""
    text = _plain_breaks(tidy(text))
    found = _RULE.search(text)
    if found is None:
        return None
    for rule in Rule:
        if re.match(rf"{_maybe_broken(rule)}(?!-?[a-z0-9])", text[found.end() :], re.IGNORECASE):
            return rule
    raise BadDeal("bad_rule", f"The rules are {', '.join(Rule)}.")


def _plain_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def _value(rest: str) -> str:
    """The value that `rest` begins with."""
    unwrapped = rest.replace("\n", "")
    if inner := _INNER_VALUE.match(unwrapped):
        return _decoded(inner[1])
    value = next(_LAST_VALUE.finditer(rest))[0]
    # A deck shows its own end, however many lines it takes.
    deck = _WHOLE_DECK.match(unwrapped)
    if deck and deck.end() > len(value):
        return _decoded(deck[0])
    if _could_go_on(_decoded(value), unquote_plus(unwrapped[len(value) :])):
        raise BadDeal(
            "link_broken", "It is not clear where the link ends. Give it alone, unbroken."
        )
    return _decoded(value)


def _decoded(value: str) -> str:
    """Without what a sentence or a server puts after a link."""
    return unquote_plus(value).rstrip(" /.,-")


def _could_go_on(value: str, after: str) -> bool:
    if _MORE_DIGITS.match(after):
        return True
    # Only these may begin a day or a deck.
    if not re.fullmatch(r"\d\d?|\d{4}", value):
        return False
    return bool(
        _WORD_AND_DIGIT.match(after) or days.goes_on_with(after) or decks.begins_with(value + after)
    )
