"""Compressing once, and well, what is the same for everyone. Flask-Compress does the rest."""

import gzip
from functools import lru_cache

import brotli
from flask import Response, request


@lru_cache(maxsize=64)
def _compressed(content: bytes, encoding: str) -> bytes:
    if encoding == "br":
        return bytes(brotli.compress(content, quality=9))
    return gzip.compress(content)


def compress_once(response: Response) -> Response:
    response.vary.add("Accept-Encoding")
    encoding = request.accept_encodings.best_match(["br", "gzip"])
    if encoding and response.mimetype != "image/png":
        response.data = _compressed(response.data, encoding)
        response.content_encoding = encoding
    return response
