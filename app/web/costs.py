"""What a request costs the server, judged before it is run."""

from werkzeug import Request

from ..api.deals import MOST_SPARES

_EXPORT = 100
_BYTES_A_UNIT = 2000
# Each is found among about thirteen.
_TO_COME_OUT = 2


def cost(request: Request) -> int:
    """In units of about one save."""
    if request.path == "/api/v1/export":
        return _EXPORT
    if request.path == "/api/v1/spare-deals":
        count = min(max(request.args.get("count", 1, type=int), 1), MOST_SPARES)
        return count * (_TO_COME_OUT if "complete_under" in request.args else 1)
    return 1 + (request.content_length or 0) // _BYTES_A_UNIT


def is_dear(request: Request) -> bool:
    """Whether it may take long, and has no player waiting to make a move."""
    if request.path == "/api/v1/spare-deals":
        return request.args.get("count", "1") != "1"
    return request.path in {"/api/v1/export", "/api/v1/import"}
