"""The rules of Clock Patience: immutable values, standard library only.

The names in `__all__` are public and stay. The modules behind them may change.
"""

from .deals import Deal
from .errors import BadDeal, IllegalAction
from .positions import Phase, Pile, Position
from .reading import read_deal
from .rules import Rule

__all__ = ["BadDeal", "Deal", "IllegalAction", "Phase", "Pile", "Position", "Rule", "read_deal"]
