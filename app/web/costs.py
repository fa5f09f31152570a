"""What a request costs the server, and a cap on how many expensive ones run at once."""

from threading import Lock

from flask import Flask, g, request

from ..api.deals import MAX_SPARES
from ..api.problems import Problem

_EXPORT_COST = 100
_QR_COST = 10
_BYTES_PER_UNIT = 2000
_GAMES_PER_UNIT = 10
_LINKED_GAMES_PER_UNIT = 100
# Finding a deal that is complete takes about thirteen shuffles.
_COMPLETE_DEAL_COST = 2
# A request up to this cost is never rejected as busy, because a player may be waiting for it.
_MAX_CHEAP_COST = 3


def cost() -> int:
    """Estimate the current request's cost before it runs. One unit is about the work of a save."""
    length = len(request.full_path) + (request.content_length or 0)
    return _cost_of_route() + length // _BYTES_PER_UNIT


def _cost_of_route() -> int:
    if request.path == "/api/v1/export":
        return _EXPORT_COST
    if request.path == "/api/v1/qr-codes":
        return _QR_COST
    if request.path == "/api/v1/spare-deals":
        count = min(max(request.args.get("count", 1, type=int), 1), MAX_SPARES)
        return count * (_COMPLETE_DEAL_COST if "complete_under" in request.args else 1)
    if request.path == "/api/v1/games" and request.method == "GET":
        return max(1, min(request.args.get("per_page", 1, type=int), 100) // _GAMES_PER_UNIT)
    return 1


def extra_cost() -> int:
    """Return the cost that is known only afterwards: the games that a link or an unlink handled."""
    return int(g.get("games_handled", 0)) // _LINKED_GAMES_PER_UNIT


def init_app(app: Flask) -> None:
    """Allow one expensive request at a time. Under the GIL, a second would only slow the rest."""
    expensive_lock = Lock()

    @app.before_request
    def acquire_if_expensive() -> None:
        if cost() <= _MAX_CHEAP_COST:
            return
        g.holds_expensive_lock = expensive_lock.acquire(blocking=False)
        if not g.holds_expensive_lock:
            code = "import_busy" if request.path == "/api/v1/import" else "server_busy"
            raise Problem(429, code, "Another expensive request is under way.", retry_after=1)

    @app.teardown_request
    def release_if_held(_error: BaseException | None) -> None:
        if g.pop("holds_expensive_lock", False):
            expensive_lock.release()
