"""The rules of Clock Patience, as immutable values that need only the standard library.

The names in `__all__` are the stable public API. The modules that define them may change.
"""

from .deals import Deal
from .errors import BadDeal, IllegalAction
from .positions import Phase, Pile, Position
from .reading import read_deal
from .rules import Rule

__all__ = ["BadDeal", "Deal", "IllegalAction", "Phase", "Pile", "Position", "Rule", "read_deal"]
