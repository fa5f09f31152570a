"""Headers on every reply, and the refusal of writes from other sites."""

import hashlib
import logging
import re
from base64 import b64encode

from flask import Flask, Response, request

from ..api.addresses import host
from ..api.problems import Problem
from ..settings import Settings
from . import assets

_MAX_HEAD_BYTES = 32 * 1024
# A host's name has at most 253 characters. Host and Origin go into pages and QR codes.
_MAX_SITE_LENGTH = 300
_FORWARDED_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto")
_HEAD_SCRIPT = b64encode(hashlib.sha256(assets.head_script().encode()).digest()).decode()

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    f"script-src-elem 'self' 'sha256-{_HEAD_SCRIPT}'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # The service worker checks for this header to tell the game from another site at this address.
    "Clock-Release": assets.release(),
}
_UNFRAMED_HEADERS = _HEADERS | {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(?::[0-9]{1,5})?")
_LESSON_PAGES = {"pages.learn", "pages.learn_with_a_slash", "pages.choose_lessons_language"}
# Any origin may read these, because a lesson in a sandboxed frame has an opaque origin. They
# contain no player's data.
_PUBLIC = {"assets.serve", "api.get_deal", "api.get_spare_deals"}
# Static files need only these headers.
_FILE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'",
    "X-Content-Type-Options": "nosniff",
}
# Browsers honour these only over HTTPS, and complain of them otherwise.
_HTTPS_HEADERS = {
    "Strict-Transport-Security": "max-age=31536000",
    "Cross-Origin-Opener-Policy": "same-origin",
}

log = logging.getLogger(__name__)


def init_app(app: Flask, settings: Settings) -> None:
    if not settings.trusted_proxies:
        _warn_once_of_a_proxy(app)
    app.before_request(_refuse_long_headers)
    app.before_request(_refuse_cross_origin_write)
    app.after_request(_add_headers)


def _warn_once_of_a_proxy(app: Flask) -> None:
    has_warned = False

    @app.before_request
    def warn() -> None:
        nonlocal has_warned
        if not has_warned and any(name in request.headers for name in _FORWARDED_HEADERS):
            has_warned = True
            log.warning(
                "A request has a proxy's forwarded headers, which are ignored. If a proxy stands "
                "in front, set CLOCK_TRUSTED_PROXIES, or all players will share one rate limit."
            )


def _refuse_long_headers() -> None:
    length = len(request.full_path) + sum(len(name) + len(value) for name, value in request.headers)
    site_length = max(len(host()), len(request.origin or ""))
    if length > _MAX_HEAD_BYTES or site_length > _MAX_SITE_LENGTH:
        raise Problem(431, "bad_request", "The headers are too long.")


def _refuse_cross_origin_write() -> None:
    if request.method in {"GET", "HEAD", "OPTIONS"} or _is_from_this_site():
        return
    log.warning(
        "Refused a write from %.100r to %.100r. If that is the game's own address, have the proxy "
        "pass on the Host header.",
        request.origin,
        host(),
    )
    raise Problem(403, "cross_origin", "Another site may not write here.", field="Origin")


def _is_from_this_site() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in {"same-origin", "none"}
    # Over plain HTTP a browser sends Origin but not Sec-Fetch-Site. A client that sends neither is
    # not a browser, so it cannot be a victim of request forgery.
    if request.origin is None:
        return True
    # A proxy may have changed Host, so the game's page adds this header. Another site's page cannot
    # add it without a CORS preflight, which this server never approves.
    if "Clock-Page" in request.headers:
        return True
    return request.origin.partition("://")[2].lower() == host().lower()


def _lesson_policy() -> str:
    """Return the lesson's Content Security Policy, which lets any site frame it.

    That is safe because the lesson neither shows nor changes a player's data. In a sandboxed frame
    WebKit matches nothing against 'self', so the policy also names the host. It names both schemes,
    because a proxy may hide which one the browser uses.
    """
    if not _PLAIN_HOST.fullmatch(host()):
        return _POLICY
    return _POLICY.replace("'self'", f"'self' http://{host()} https://{host()}")


def _add_headers(response: Response) -> Response:
    is_file = request.endpoint in {"assets.serve", "installable.manifest"}
    if is_file and response.status_code == 200:
        response.headers.extend(_FILE_HEADERS)
    elif request.endpoint in _LESSON_PAGES:
        response.headers.extend(_HEADERS | {"Content-Security-Policy": _lesson_policy()})
    else:
        response.headers.extend(_UNFRAMED_HEADERS)
    if request.endpoint in _PUBLIC and request.method == "GET":
        response.access_control_allow_origin = "*"
    if request.is_secure:
        response.headers.extend(_HTTPS_HEADERS)
    # A reply may contain a player's data, so it is not cached unless its view allows that.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
