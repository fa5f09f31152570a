"""Compresses and caches replies that are the same for everyone. Flask-Compress does the rest."""

import gzip
from functools import lru_cache

import brotli
from flask import Response, request

# Brotli's best quality takes a tenth of a second, so only static files get it. Pages get less,
# since each new Host header makes another page to compress.
FILE_QUALITY = 11
_PAGE_QUALITY = 10


@lru_cache(maxsize=64)
def _compressed(content: bytes, encoding: str, quality: int) -> bytes:
    if encoding == "br":
        return bytes(brotli.compress(content, quality=quality))
    return gzip.compress(content)


def compress_once(response: Response, quality: int = _PAGE_QUALITY) -> Response:
    response.vary.add("Accept-Encoding")
    encoding = request.accept_encodings.best_match(["br", "gzip"])
    if encoding and response.mimetype != "image/png":
        response.data = _compressed(response.data, encoding, quality)
        response.content_encoding = encoding
    return response
