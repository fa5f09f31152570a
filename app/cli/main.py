"""The command line."""

import argparse
import io
import os
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from threading import Thread

from sqlalchemy.exc import DBAPIError

from .. import __version__
from ..errors import CannotRun
from ..factory import create_app
from ..settings import DEFAULT_RATE_LIMIT, Settings
from ..storage import database, faults, players
from ..storage.backup import back_up
from ..storage.players import LIFETIME
from ..storage.restore import restore
from . import addresses, container, server
from .stopping import stop_signals

_SETTINGS_HELP = f"""\
environment:
  CLOCK_DATA_DIR          the folder for the SQLite database
  CLOCK_DATABASE_URL      another database, such as postgresql://USER:PASSWORD@HOST/NAME
  CLOCK_RATE_LIMIT        what one address may ask of the API ({DEFAULT_RATE_LIMIT}), or off
  CLOCK_RATE_LIMIT_STORE  where to count requests, such as redis://HOST:6379
  CLOCK_TRUSTED_PROXIES   how many reverse proxies stand in front (0)
"""


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    stop_signals.catch()
    server.start_log()
    try:
        settings = Settings.read()
        if settings.in_container and settings.sqlite_file:
            container.require_volume(settings.sqlite_file)
        options.run(options, settings)
    except CannotRun as error:
        print(f"clock-patience: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="clock-patience",
        description="Serve Clock Patience, to play in a browser.",
        epilog=_SETTINGS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # An abbreviation that works today could be broken by tomorrow's new flag.
        allow_abbrev=False,
    )
    parser.set_defaults(run=_serve)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--host", metavar="H", help="the address to listen on (127.0.0.1)")
    parser.add_argument("--port", metavar="N", type=int, default=8000, help="the port (8000)")
    parser.add_argument(
        "--lan", action="store_true", help="listen on every network interface, and show a QR code"
    )
    parser.add_argument("--workers", metavar="N", type=int, default=1, help="processes to run (1)")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("file", metavar="FILE", type=Path, help="the copy to make")
    backup.set_defaults(run=_backup)
    restoring = commands.add_parser("restore", help="put a backup in the SQLite database's place")
    restoring.add_argument("file", metavar="FILE", type=Path, help="the backup")
    restoring.set_defaults(run=_restore)
    prune = commands.add_parser("prune", help=f"remove players unseen for {LIFETIME.days} days")
    prune.set_defaults(run=_prune)
    return parser


def _serve(options: argparse.Namespace, settings: Settings) -> None:
    if options.workers < 1:
        raise CannotRun("Give --workers a number from 1 up.")
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    with server.listen(host, options.port) as listener:
        app = create_app(settings)
        with database.closing(app):
            lan_site = _announce(host, listener.getsockname()[1], lan=options.lan)
            # On Windows, processes that share a socket can stall each other.
            if options.workers > 1 and sys.platform != "win32":
                server.serve_with_workers(listener, options.workers, lan_site)
            else:
                server.serve(app, listener, settings, lan_site)


def _announce(host: str, port: int, *, lan: bool) -> str | None:
    """Print the game's URL, and open it if on a desktop. With --lan, return its network URL."""
    address = addresses.on_this_machine(host, port)
    print(f"Clock Patience is at {address} (Ctrl-C stops it)")
    if _at_a_desktop_terminal():
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    if not lan:
        return None
    urls = addresses.on_the_network(host, port)
    addresses.invite_phones(urls, port)
    return urls[0].removesuffix("/") if urls else None


def _at_a_desktop_terminal() -> bool:
    # Without a display, `webbrowser` would start a text browser in the terminal itself.
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    has_display = sys.platform in {"win32", "darwin"} or any(map(os.environ.get, hints))
    return has_display and sys.stdout.isatty()


def _backup(options: argparse.Namespace, settings: Settings) -> None:
    if settings.sqlite_file is None:
        raise CannotRun("This command copies SQLite databases. For PostgreSQL, use pg_dump.")
    _require_database(settings)
    back_up(settings.sqlite_file, options.file)
    print(f"Backed up to {options.file}")


def _restore(options: argparse.Namespace, settings: Settings) -> None:
    if settings.sqlite_file is None:
        raise CannotRun("This command restores SQLite databases. For PostgreSQL, use pg_restore.")
    old_database = restore(options.file, settings.sqlite_file)
    print(f"Restored {options.file} to {settings.sqlite_file}")
    if old_database:
        print(f"The database that was there is kept as {old_database}")


def _prune(_options: argparse.Namespace, settings: Settings) -> None:
    _require_database(settings)
    app = create_app(settings)
    try:
        with database.closing(app), app.app_context(), database.writing() as connection:
            removed = players.prune(connection)
    except (DBAPIError, TimeoutError) as error:
        raise faults.diagnose(error, settings) from None
    print(f"Removed {removed} {'player' if removed == 1 else 'players'}")


def _require_database(settings: Settings) -> None:
    """Refuse a missing SQLite file. Only the server creates one, so the path is probably wrong."""
    if settings.sqlite_file and not settings.sqlite_file.is_file():
        raise CannotRun(f"There is no database at {settings.sqlite_file}. Check CLOCK_DATA_DIR.")
