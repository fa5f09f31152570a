"""The engine's values as JSON, shared by several resources."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import PydanticCustomError

from .. import engine
from ..engine import Phase


def _number_or_text(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    # Give one error message, where pydantic would give one for each type in the union.
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise PydanticCustomError("deal_type", "Input should be a deal number or a text of cards")
    return validate(value)


Shape = TypeVar("Shape", bound=BaseModel)
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K"]
DealName = Annotated[
    int | str,
    WrapValidator(_number_or_text),
    Field(description="A deal number, or 52 cards in dealing order.", examples=[617]),
]


class Pile(BaseModel):
    down: int
    sorted: list[str] = Field(description="The sorted cards, the newest last.")


class Position(BaseModel):
    step: int
    phase: Phase
    source: Rank | None
    held: str | None
    destination: Rank | None
    sorted: int
    down: int
    groups: int
    restarts: int
    piles: dict[Rank, Pile]


def model_from(shape: type[Shape], source: object, **given: object) -> Shape:
    """Build a model from `given`, taking its other fields from the attributes of `source`."""
    rest = {name: getattr(source, name) for name in shape.model_fields.keys() - given.keys()}
    return shape(**rest, **given)


def position_of(position: engine.Position) -> dict[str, Any]:
    """Return the fields of the API's `Position` as a plain dict."""
    piles = {rank: pile_of(pile) for rank, pile in position.piles.items()}
    return {name: getattr(position, name) for name in Position.model_fields} | {"piles": piles}


def pile_of(pile: engine.Pile) -> dict[str, Any]:
    return {"down": len(pile.down), "sorted": pile.sorted}
