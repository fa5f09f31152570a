"""Errors as RFC 9457 problem documents."""

from typing import Any

from flask import Response
from pydantic import BaseModel, Field, ValidationError
from werkzeug.http import HTTP_STATUS_CODES

from ..engine import BadDeal

MEDIA_TYPE = "application/problem+json"
_MAX_FIELD_LENGTH = 100


class ProblemDocument(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="The cause. Codes never change; `detail` may.")
    detail: str
    field: str | None = Field(None, description="The part of the request at fault.")
    unreadable: list[str] | None = Field(
        None, description="The parts of a deal's text that could not be read."
    )
    position: int | None = Field(None, description="The first card at fault, counting from 1.")
    span: list[int] | None = Field(
        None, description="Where that card starts and ends in a typed text, in code points."
    )
    repeated: list[str] | None = Field(None, description="The cards that a deal has twice.")
    missing: list[str] | None = Field(None, description="The cards that a deal lacks.")


class Problem(Exception):
    """Raise this anywhere in a request to refuse it."""

    def __init__(
        self, status: int, code: str, detail: str, *, retry_after: int | None = None, **members: Any
    ) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
        self.document = ProblemDocument(
            title=HTTP_STATUS_CODES[status], status=status, code=code, detail=detail, **members
        )

    @classmethod
    def from_bad_deal(cls, error: BadDeal, span: tuple[int, int] | None = None) -> "Problem":
        names = ("unreadable", "position", "repeated", "missing")
        members: dict[str, Any] = {name: getattr(error, name) or None for name in names}
        return cls(400, error.code, str(error), field="deal", span=span, **members)

    @classmethod
    def from_validation(
        cls, error: ValidationError, code: str = "invalid_field", within: tuple[str, ...] = ()
    ) -> "Problem":
        first = error.errors(include_url=False, include_input=False)[0]
        if first["type"] == "json_invalid":
            return cls(400, "invalid_json", f"{first['msg']}.", field="body")
        field = ".".join(map(str, within + first["loc"]))[:_MAX_FIELD_LENGTH] or "body"
        return cls(400, code, f"{field}: {first['msg']}.", field=field)

    def response(self) -> Response:
        body = self.document.model_dump_json(exclude_none=True)
        response = Response(body, self.document.status, mimetype=MEDIA_TYPE)
        if self.retry_after is not None:
            response.headers["Retry-After"] = str(self.retry_after)
        return response
