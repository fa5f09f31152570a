"""Routes for deals. A deal's timeline lists every step, so a client needs no rules to play it."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Any, Literal

from flask import Response
from pydantic import BaseModel, Field

from ..engine import BadDeal, Deal, Phase, Rule, loops, odds, read_deal, timeline
from ..engine.links import address_in, is_link
from ..engine.typed import spans_as_typed, tidy
from ..page_address import read_address
from .problems import Problem
from .routing import Input, Operation, read_body, read_query, reply
from .shapes import DealName, Position, Rank, pile_of, position_of

MAX_SPARES = 30
_CACHE_SECONDS = 24 * 60 * 60


class Step(BaseModel):
    action: Literal["reveal", "place", "restart"]
    changes: dict[str, Any] = Field(
        description="The position's fields that this step changes. `piles` has only changed piles."
    )


class Ending(BaseModel):
    step: int = Field(description="How many of the timeline's `steps` are played under this rule.")
    phase: Literal[Phase.STOPPED, Phase.COMPLETE] = Field(
        description="The phase after the last of those steps."
    )
    sorted: int
    groups: int
    restarts: int
    share_below: float = Field(
        description="The share of all deals that stop sooner or, under `full-practice`, need "
        "fewer restarts."
    )
    share_same: float = Field(
        description="The share of all deals that sort as many cards or, under `full-practice`, "
        "need as many restarts."
    )
    carry_on: Rule | None = Field(
        description="The next more lenient rule, under which a stopped deal can continue."
    )


class Chain(BaseModel):
    start: Rank
    cards: list[str]


class Timeline(BaseModel):
    deal: DealName
    cards: str = Field(description="The 52 cards in dealing order.")
    start: Position
    steps: list[Step]
    endings: dict[Rule, Ending]
    chains: list[Chain]
    bottom_cards: dict[Rank, str] = Field(description="The card at the bottom of each hour.")
    loops: list[list[Rank]] = Field(
        description="Cycles of hour piles in which each bottom card belongs on the next pile. "
        "A deal is complete under `classic` only if there are none."
    )


def _timeline(deal: Deal) -> dict[str, Any]:
    """Return the fields of a `Timeline` as a plain dict. Validating them would double the time."""
    line = timeline.Timeline.of(deal)
    return {
        "deal": deal.name,
        "cards": " ".join(deal.cards),
        "start": position_of(line.positions[0]),
        "steps": list(_steps(line)),
        "endings": {rule: _ending(line, rule) for rule in Rule},
        "chains": [chain._asdict() for chain in line.chains],
        "bottom_cards": loops.bottom_cards(deal),
        "loops": loops.loops(deal),
    }


def _steps(line: timeline.Timeline) -> Iterator[dict[str, Any]]:
    for before, after in pairwise(line.positions):
        now = {name: getattr(after, name) for name in Position.model_fields if name != "piles"}
        changes = {name: now[name] for name in now if now[name] != getattr(before, name)}
        touched = before.destination or before.source
        piles = {touched: pile_of(after.piles[touched])} if touched else {}
        yield {"action": before.phase, "changes": changes | {"piles": piles}}


def _ending(line: timeline.Timeline, rule: Rule) -> dict[str, Any]:
    end = line.ending(rule)
    figure = getattr(end, odds.measure(rule))
    return {
        "step": end.step,
        "phase": end.phase,
        **timeline.Result.of(end)._asdict(),
        "share_below": float(odds.chance_below(rule, figure)),
        "share_same": float(odds.distribution(rule)[figure]),
        "carry_on": rule.more_lenient if end.phase is Phase.STOPPED else None,
    }


class SparesQuery(BaseModel):
    count: int = Field(1, ge=1, le=MAX_SPARES)
    complete_under: Rule | None = Field(None, description="Only deals complete under this rule.")


class Spares(BaseModel):
    deals: list[Timeline]


class Typed(Input):
    text: str = Field(description="A number, a day, a link or a deck, as it was typed or pasted.")
    reverse: bool = Field(
        False, description="Whether a deck lists the last card dealt first. Ignored for a link."
    )
    today: date | None = Field(None, description="The player's date, for a day with no year.")


class Reading(BaseModel):
    deal: DealName
    rule: Rule | None = Field(description="The rule that a link names.")


@Operation("POST", "/read-deal", {200: Reading}, body=Typed)
def read_typed_deal() -> Response:
    """Read a typed or pasted text, and return the deal that it names. Nothing is stored."""
    typed = read_body(Typed)
    tidied = tidy(typed.text)
    if is_link(tidied):
        return reply(_read_link(tidied))
    try:
        deal = read_deal(typed.text, typed.today)
    except BadDeal as error:
        span = spans_as_typed(typed.text, [error.span])[0] if error.span else None
        raise Problem.from_bad_deal(error, span) from None
    if typed.reverse and deal.number is None:
        deal = Deal(deal.cards[::-1])
    return reply(Reading(deal=deal.name, rule=None))


def _read_link(text: str) -> Reading:
    parameters = read_address(*address_in(text)).parameters
    if "deal" not in parameters:
        raise BadDeal("link_without_deal", "This link names no deal.")
    rule = Rule(parameters["rule"]) if "rule" in parameters else None
    return Reading(deal=read_deal(parameters["deal"]).name, rule=rule)


@Operation("GET", "/deals/<any_text:deal>", {200: Timeline})
def get_deal(deal: str) -> Response:
    """Return a deal's timeline. The reply is the same for everyone, and no game is created."""
    response = reply(_timeline(read_deal(deal)))
    response.cache_control.public = True
    response.cache_control.max_age = _CACHE_SECONDS
    return response


@Operation("GET", "/spare-deals", {200: Spares}, query=SparesQuery)
def get_spare_deals() -> Response:
    """Return the timelines of newly shuffled deals. No game is created."""
    asked = read_query(SparesQuery)
    rule = asked.complete_under
    deals = [timeline.complete_deal(rule) if rule else Deal.shuffled() for _ in range(asked.count)]
    return reply({"deals": [_timeline(deal) for deal in deals]})
