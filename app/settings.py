"""The server's settings, read from `CLOCK_*` environment variables."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from limits import RateLimitItem, parse_many
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from .errors import CannotRun

DEFAULT_RATE_LIMIT = "30000/minute"
_DRIVERS = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}


@dataclass(frozen=True)
class Settings:
    database_url: URL
    rate_limits: tuple[RateLimitItem, ...]
    rate_limit_store: str
    trusted_proxies: int
    # The Dockerfile turns this on with CLOCK_IN_CONTAINER=1.
    in_container: bool

    @classmethod
    def read(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        def setting(name: str, default: str = "") -> str:
            return environment.get(f"CLOCK_{name}", "").strip() or default

        data_dir = setting("DATA_DIR", str(user_data_path("clock-patience", appauthor=False)))
        in_container = setting("IN_CONTAINER") == "1"
        # Hosting platforms set DATABASE_URL. Outside a container it may be meant for another
        # program, so it is ignored.
        platforms_url = environment.get("DATABASE_URL", "").strip() if in_container else ""
        return cls(
            database_url=_database_url(setting("DATABASE_URL", platforms_url), Path(data_dir)),
            rate_limits=_rate_limits(setting("RATE_LIMIT", DEFAULT_RATE_LIMIT)),
            rate_limit_store=setting("RATE_LIMIT_STORE", "memory://"),
            trusted_proxies=_trusted_proxies(setting("TRUSTED_PROXIES", "0")),
            in_container=in_container,
        )

    @property
    def sqlite_file(self) -> Path | None:
        url = self.database_url
        return Path(url.database) if url.drivername == "sqlite" and url.database else None


def _database_url(text: str, data_dir: Path) -> URL:
    advice = "Set CLOCK_DATABASE_URL to sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(text or URL.create("sqlite", database=str(data_dir / "clock.sqlite3")))
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise CannotRun(f"The database address cannot be used. {advice}") from None
    if url.drivername != "sqlite":
        return url
    if url.database in {None, "", ":memory:"}:
        raise CannotRun(f"A database in memory would lose every game. {advice}")
    # Flask-SQLAlchemy would put a relative path inside the virtual environment.
    return url.set(database=str(Path(str(url.database)).expanduser().absolute()))


def _rate_limits(text: str) -> tuple[RateLimitItem, ...]:
    if text.lower() == "off":
        return ()
    with suppress(ValueError):
        rates = tuple(parse_many(f"{text}/minute" if text.isdecimal() else text))
        if all(rate.amount > 0 for rate in rates):
            return rates
    raise CannotRun(
        f"{text!r} is no rate above 0. Set CLOCK_RATE_LIMIT to off, or like {DEFAULT_RATE_LIMIT}."
    )


def _trusted_proxies(text: str) -> int:
    if not text.isdecimal():
        raise CannotRun("Set CLOCK_TRUSTED_PROXIES to the number of proxies in front, such as 1.")
    return int(text)
