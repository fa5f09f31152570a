"""A cap on what one address may ask of the API. Each request counts by its cost."""

import logging
import math
import time
from contextlib import nullcontext
from threading import Lock

from flask import Flask, request
from limits import RateLimitItem
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from ..api.problems import Problem
from ..errors import CannotRun
from ..settings import Settings
from .costs import cost

_STORE_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
_STORE_REST_SECONDS = 30

log = logging.getLogger(__name__)


def init_app(app: Flask, settings: Settings) -> None:
    if settings.rate_limits:
        app.before_request(_Limiter(settings.rate_limits, settings.rate_limit_store).check)


class _Limiter:
    def __init__(self, rates: tuple[RateLimitItem, ...], store: str) -> None:
        try:
            storage = storage_from_string(store, wrap_exceptions=True, **_STORE_TIMEOUTS)
        except (ConfigurationError, ValueError):
            raise CannotRun(
                "Set CLOCK_RATE_LIMIT_STORE to redis://HOST:PORT, and install its driver with: "
                'pip install ".[redis]"'
            ) from None
        self._rates = rates
        self._counter = FixedWindowRateLimiter(storage)
        self._resting_until = 0.0
        # The store in memory starts a timer as it counts, which fails if two threads do so at once.
        self._turn = Lock() if isinstance(storage, MemoryStorage) else nullcontext()

    def check(self) -> None:
        if not request.path.startswith("/api/") or time.monotonic() < self._resting_until:
            return
        try:
            with self._turn:
                self._count(request.remote_addr or "")
        except StorageError:
            # Players matter more than the limit.
            self._resting_until = time.monotonic() + _STORE_REST_SECONDS
            log.warning("The rate limit's store does not answer; requests pass uncounted.")

    def _count(self, address: str) -> None:
        for rate in self._rates:
            # However low the limit is set, any one request fits, and leaves room for saves.
            if not self._counter.hit(rate, address, cost=min(cost(), rate.amount // 4 or 1)):
                wait = self._counter.get_window_stats(rate, address).reset_time - time.time()
                detail = f"The limit is {rate} from one address."
                raise Problem(429, "rate_limited", detail, retry_after=max(1, math.ceil(wait)))
