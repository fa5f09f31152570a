"""Splitting the query of an address into its parameters."""

import re
from collections.abc import Container
from urllib.parse import parse_qsl

from .errors import BadDeal
from .typed import ELLIPSIS

# Maps each parameter's name, in lower case, to all of its values.
Query = dict[str, list[str]]

_MAX_PARAMETERS = 50
# A URL copied from a sentence may end in punctuation, and a server may have appended a slash.
_PUNCTUATION = " /.,;:!)]>'\"*_-。、」"
_ESCAPED_AMPERSAND = re.compile("^(?:amp;)+")


def parse(query: str, own_names: Container[str]) -> Query:
    """Parse a query string, or raise `BadDeal` if an ellipsis shows that it was shortened.

    Other sites add parameters, some after a second question mark. Their values may contain an
    ellipsis, so only the values of `own_names` are checked.
    """
    try:
        pairs = parse_qsl(
            query.replace("?", "&"), keep_blank_values=True, max_num_fields=_MAX_PARAMETERS
        )
    except ValueError:
        raise BadDeal("deal_too_long", "The link has too many parameters.") from None
    given: Query = {}
    for spelt, value in pairs:
        name = _ESCAPED_AMPERSAND.sub("", spelt.lower())
        # What is left of a shortened link may name another deal, or have lost its rule.
        if ELLIPSIS.search(name) or (name in own_names and ELLIPSIS.search(value)):
            raise BadDeal("link_broken", "The link has been cut short. Give the whole of it.")
        given.setdefault(name, []).append(value.strip().rstrip(_PUNCTUATION))
    return given
