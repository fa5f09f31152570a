"""Where a request came from, and the address by which it reached the game."""

import re

from flask import current_app, request


def host() -> str:
    """Return the raw Host header.

    Werkzeug's `request.host` is empty if the name has an underscore, as a home computer's may.
    """
    return request.headers.get("Host", "")


def site() -> str:
    return f"{request.scheme}://{host()}"


def is_over_https() -> bool:
    """Whether the browser used HTTPS, which a proxy may have hidden.

    A page's GET has no Origin header, but its Referer header names the page.
    """
    return request.is_secure or (request.origin or request.referrer or "").startswith("https://")


def site_for_other_devices() -> str:
    """Return the origin to put in a link or QR code that another device will open.

    This is the origin in the player's browser. If that is a loopback address and the server runs
    with --lan, it is the server's network address instead.
    """
    seen = request.origin or site()
    if not re.match(r"https?://(localhost\b|127\.|\[::1\])", seen):
        return seen
    return str(current_app.config.get("LAN_SITE") or seen)


def client_address() -> str:
    """Return the client's IP address without the port, which some proxies append to it."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", request.remote_addr or "")
    if with_port:
        return with_port[1] or with_port[2]
    return request.remote_addr or ""
