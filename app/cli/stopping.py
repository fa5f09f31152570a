"""Handles Ctrl-C, SIGTERM and SIGHUP, which may arrive at any time and more than once.

A signal interrupts only the serving loop. At any other time it is just recorded, because an
exception could cut short the opening or closing of the database, or a restore.
"""

import signal
from collections.abc import Callable


class StopSignals:
    def __init__(self) -> None:
        self._was_signalled = False
        self._may_interrupt = False

    def catch(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under nohup, a hang-up is meant to be ignored.
            if number and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
                signal.signal(number, self._on_signal)

    def run_until_signal(self, serve: Callable[[], None]) -> None:
        try:
            self._may_interrupt = True
            if not self._was_signalled:
                serve()
        except KeyboardInterrupt:
            pass
        finally:
            self._may_interrupt = False

    def _on_signal(self, _number: int, _frame: object) -> None:
        self._was_signalled = True
        if self._may_interrupt:
            self._may_interrupt = False
            # This is how Waitress is stopped. It first finishes the requests that are under way.
            raise KeyboardInterrupt


stop_signals = StopSignals()
