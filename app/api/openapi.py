"""The OpenAPI document, built from the same schemas that validate the requests."""

import inspect
import re
from functools import cache
from typing import Any

from flask import Response, jsonify
from pydantic import BaseModel, RootModel
from pydantic.json_schema import models_json_schema
from werkzeug.http import HTTP_STATUS_CODES

from . import cookie, problems
from .routing import OPERATIONS, Operation, View

_SCHEMAS = "#/components/schemas/{model}"
_PATH_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


class Document(RootModel[dict[str, Any]]):
    """An OpenAPI 3.1 document."""


@Operation("GET", "/openapi.json", {200: Document})
def get_openapi() -> Response:
    """Return this OpenAPI document."""
    return jsonify(document())


@cache
def document() -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    models: list[type[BaseModel]] = [problems.ProblemDocument]
    for view, operation in OPERATIONS.items():
        path = _PATH_PARAMETER.sub(r"{\1}", operation.prefix + operation.path)
        paths.setdefault(path, {})[operation.method.lower()] = _describe(view, operation)
        models += filter(None, [operation.body, *operation.replies.values()])
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=_SCHEMAS)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Clock Patience",
            "version": "1",
            "description": f"The first write sets the `{cookie.COOKIE}` cookie, which identifies "
            "the player. A reply that depends on the player has their id, or `none`, in its "
            f"`{cookie.HEADER}` header.",
        },
        "paths": paths,
        "security": [{}, {"player": []}],
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {
                "player": {"type": "apiKey", "in": "cookie", "name": cookie.COOKIE}
            },
        },
    }


def _describe(view: View, operation: Operation) -> dict[str, Any]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in _PATH_PARAMETER.findall(operation.path)
    ]
    if operation.query:
        fields = operation.query.model_json_schema(ref_template=_SCHEMAS)["properties"]
        parameters += [{"name": name, "in": "query", "schema": fields[name]} for name in fields]
    responses = {
        str(status): {"description": HTTP_STATUS_CODES[status], **_content(model)}
        for status, model in operation.replies.items()
    }
    responses["default"] = {
        "description": "An error. The request has changed nothing.",
        **_content(problems.ProblemDocument, problems.MEDIA_TYPE),
    }
    described: dict[str, Any] = {
        "operationId": view.__name__,
        "description": inspect.getdoc(view),
        "parameters": parameters,
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {"required": True, **_content(operation.body)}
    return described


def _content(model: type[BaseModel] | None, media_type: str = "application/json") -> dict[str, Any]:
    if model is None:
        return {}
    return {"content": {media_type: {"schema": {"$ref": _SCHEMAS.format(model=model.__name__)}}}}
