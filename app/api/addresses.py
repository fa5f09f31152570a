"""Where a request came from, and the address by which it reached the game."""

import re

from flask import current_app, request


def host() -> str:
    """As the browser has it. Werkzeug's own is empty if it has an underscore, as home names may."""
    return request.headers.get("Host", "")


def site() -> str:
    return f"{request.scheme}://{host()}"


def is_over_https() -> bool:
    """Whether the browser used HTTPS, which a proxy may have hidden.

    A page's GET has no Origin header, but its Referer header names the page.
    """
    return request.is_secure or (request.origin or request.referrer or "").startswith("https://")


def site_for_other_devices() -> str:
    """The player's own address, which a proxy may have hidden, unless it is a loopback one."""
    seen = request.origin or site()
    if not re.match(r"https?://(localhost\b|127\.|\[::1\])", seen):
        return seen
    return str(current_app.config.get("LAN_SITE") or seen)


def client_address() -> str:
    """Without the port that some proxies add, which differs at each connection."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", request.remote_addr or "")
    if with_port:
        return with_port[1] or with_port[2]
    return request.remote_addr or ""
