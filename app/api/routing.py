"""Declaring an operation once, for both Flask and the OpenAPI document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, Response, request
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json
from werkzeug.routing import BaseConverter

from .problems import Problem

MAX_BODY_BYTES = 64 * 1024

View = Callable[..., Response]
Schema = TypeVar("Schema", bound=BaseModel)


class Input(BaseModel):
    """Base class for request bodies. Unknown fields are rejected, so a typo cannot skip a check."""

    model_config = ConfigDict(strict=True, extra="forbid")


class AnyText(BaseConverter):
    """A URL converter that matches the rest of the path, including slashes and line breaks."""

    regex = r"[\s\S]+"
    part_isolating = False


@dataclass(frozen=True)
class Operation:
    """A decorator that routes a view. The view's docstring becomes its OpenAPI description."""

    method: str
    path: str
    replies: Mapping[int, type[BaseModel] | None]
    body: type[BaseModel] | None = None
    query: type[BaseModel] | None = None
    prefix: str = "/api/v1"

    def __call__(self, view: View) -> View:
        OPERATIONS[view] = self
        blueprint.add_url_rule(self.prefix + self.path, view_func=view, methods=[self.method])
        return view


blueprint = Blueprint("api", __name__)
OPERATIONS: dict[View, Operation] = {}


def read_body(schema: type[Schema]) -> Schema:
    content = read_bytes(MAX_BODY_BYTES)
    if not request.is_json:
        detail = "Send the body with Content-Type: application/json."
        raise Problem(415, "unsupported_media_type", detail, field="Content-Type")
    return _validated(schema.model_validate_json, content.removeprefix(b"\xef\xbb\xbf"))


def read_bytes(limit: int) -> bytes:
    if (request.content_length or 0) > limit:
        raise Problem(413, "too_large", f"The body is over {limit:,} bytes.", field="body")
    request.max_content_length = limit
    return request.get_data(cache=False)


def read_query(schema: type[Schema]) -> Schema:
    return _validated(schema.model_validate, request.args.to_dict())


def _validated(validate: Callable[[Any], Schema], given: object) -> Schema:
    try:
        return validate(given)
    except ValidationError as error:
        raise Problem.from_validation(error) from None


def reply(content: BaseModel | dict[str, Any], status: int = 200) -> Response:
    return Response(to_json(content), status, mimetype="application/json")
