"""Limits the requests from each IP address. Each request counts by its estimated cost."""

import logging
import math
import time
from contextlib import nullcontext
from threading import Lock

from flask import Flask, request
from limits import RateLimitItem
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from ..api.addresses import client_address
from ..api.problems import Problem
from ..errors import CannotRun
from ..settings import Settings
from .costs import cost, extra_cost

_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
_STORE_RETRY_SECONDS = 30

log = logging.getLogger(__name__)


def init_app(app: Flask, settings: Settings) -> None:
    if not settings.rate_limits:
        return
    try:
        store = storage_from_string(settings.rate_limit_store, wrap_exceptions=True, **_TIMEOUTS)
    except (ConfigurationError, ValueError):
        raise CannotRun(
            "Set CLOCK_RATE_LIMIT_STORE to redis://HOST:PORT, and install its driver with: "
            'pip install ".[redis]"'
        ) from None
    limiter, paused_until = FixedWindowRateLimiter(store), 0.0
    # The store in memory starts a timer as it counts, which fails if two threads do so at once.
    lock = Lock() if isinstance(store, MemoryStorage) else nullcontext()

    def charge(units: int) -> Problem | None:
        nonlocal paused_until
        # A request outside the API is not counted, unless it is long enough to cost more than 1.
        is_free = units == 1 and not request.path.startswith("/api/")
        if is_free or time.monotonic() < paused_until:
            return None
        try:
            with lock:
                return _count(limiter, settings.rate_limits, units)
        except StorageError as error:
            # If the store is down, let requests through rather than stop the game.
            paused_until = time.monotonic() + _STORE_RETRY_SECONDS
            log.warning("Requests pass uncounted. CLOCK_RATE_LIMIT_STORE: %s", error.storage_error)
            return None

    @app.before_request
    def charge_or_refuse() -> None:
        if refusal := charge(cost()):
            raise refusal

    @app.teardown_request
    def charge_the_rest(_error: BaseException | None) -> None:
        if units := extra_cost():
            charge(units)


def _count(limiter: RateLimiter, rates: tuple[RateLimitItem, ...], units: int) -> Problem | None:
    address = client_address()
    for rate in rates:
        # Charge at most a quarter of the limit, so that even under a low limit any request is
        # possible and some allowance is left for saves.
        if not limiter.hit(rate, address, cost=min(units, rate.amount // 4 or 1)):
            wait = limiter.get_window_stats(rate, address).reset_time - time.time()
            detail = f"The limit is {rate} from one address."
            return Problem(429, "rate_limited", detail, retry_after=max(1, math.ceil(wait)))
    return None
