"""Every failure becomes a problem document for a program, or a friendly page for a person."""

import logging

from flask import Flask, Response, request
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..api.problems import Problem
from ..engine import BadDeal
from ..storage.write_lock import Busy
from .rendering import error_page

_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large", 500: "internal_error"}

log = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    app.register_error_handler(Problem, Problem.response)
    app.register_error_handler(BadDeal, lambda error: Problem.from_bad_deal(error).response())
    app.register_error_handler(exc.DBAPIError, _database_fault)
    app.register_error_handler(exc.TimeoutError, _database_fault)
    app.register_error_handler(Busy, _busy)
    app.register_error_handler(HTTPException, _http_error)


def _database_fault(error: exc.SQLAlchemyError) -> Response:
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    log.error("The database failed: %s", cause)
    detail = "The database cannot be used just now. Try again shortly."
    return Problem(503, "database_unavailable", detail, retry_after=5).response()


def _busy(_error: Busy) -> Response:
    return Problem(429, "server_busy", "A long write is under way.", retry_after=1).response()


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 404 and not request.path.startswith("/api/"):
        return error_page("not_found", 404, "error.not_found_line")
    code = _CODES.get(status, "bad_request")
    response = Problem(status, code, error.description or "").response()
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
