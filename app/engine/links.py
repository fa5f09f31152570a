"""Extracts a URL from a text, which may have prose around it or have been wrapped by mail.

The hard part is finding where the URL ends. If the text after it could be more of the `deal` value,
the link is rejected rather than read as a different deal.
"""

import re
from itertools import pairwise
from urllib.parse import unquote_plus

from . import days, decks
from .errors import BadDeal
from .rules import Rule
from .typed import ELLIPSIS

# Mail may break a link across lines at any letter, and begin each line with ">".
_LINE_BREAK = re.compile(r"\n[\n> ]*")
_DEAL = re.compile(r"[?&](?:amp;)*deal=", re.IGNORECASE)
_ADDRESS = re.compile(r"://|^www\.|/(?:en|ja)/|\?\w+=")
_NAME = re.compile(r"(?:^|&)([\w;%\n-]+)=\n?")
# The characters that may be in the last parameter's value. Any other character begins prose.
_LAST_VALUE = re.compile(r"(?:[A-Za-z0-9%&+,._/:;=♠-♧年月日]|-(?!-))*")
# A full deck or a rule's name has a definite end, so it can be read across line breaks.
_COMPLETE_VALUE = re.compile(
    "|".join([r"(?:(?:10|[A2-9TJQK])[CDHS](?:%2[0C]|[+,]| )*){52}", *Rule]), re.IGNORECASE
)
_DIGIT_OR_ELLIPSIS = re.compile(rf"[^\w&#]*\d|[\[(]?(?:{ELLIPSIS.pattern})")
# Matches the rest of a date with a misspelt month, such as " Dex 2026" after "25".
_WORD_AND_DIGIT = re.compile(r"[ ,./-]*[a-z]+[ ,./-]*\d", re.IGNORECASE)


def is_link(text: str) -> bool:
    return bool(_DEAL.search(_LINE_BREAK.sub("", text)) or _ADDRESS.search(text))


def address_in(text: str) -> tuple[str, str]:
    """The text up to the end of the link's path, and the link's query. `text` has been tidied.

    HTML shows a link twice, so the queries of all the links in the text are joined into one.
    """
    path, queries = "", []
    for before, after in pairwise(_LINE_BREAK.sub("\n", text).split("?")):
        if query := _query_at_start(after):
            path = path or before.replace("\n", "")
            queries.append(query)
    return path, "&".join(queries)


def _query_at_start(text: str) -> str:
    """Return the query string at the start of `text`, without any prose after its last value."""
    names = list(_NAME.finditer(text.partition("#")[0]))
    if not names:
        return ""
    last = names[-1]
    is_deal = last[1].replace("\n", "").lower().endswith("deal")
    return text[: last.end()].replace("\n", "") + _value_at_start(text[last.end() :], is_deal)


def _value_at_start(text: str, is_deal: bool) -> str:
    unwrapped = text.replace("\n", "")
    value = next(_LAST_VALUE.finditer(text))[0]
    complete = _COMPLETE_VALUE.match(unwrapped)
    if complete and complete.end() > len(value):
        return complete[0]
    if is_deal and _could_continue(unquote_plus(value), unquote_plus(unwrapped[len(value) :])):
        raise BadDeal(
            "link_broken", "It is not clear where the link ends. Give it alone, unbroken."
        )
    return value


def _could_continue(value: str, after: str) -> bool:
    if _DIGIT_OR_ELLIPSIS.match(after):
        return True
    # Only a number of one, two or four digits can be the start of a date or a deck.
    number = value.rstrip(" /.,:;-")
    if not re.fullmatch(r"\d\d?|\d{4}", number):
        return False
    return bool(
        _WORD_AND_DIGIT.match(after)
        or days.continues_a_day(after)
        or decks.starts_like_deck(number + after)
    )
