"""Runs a virtual X display, and the Orca screen reader on it."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from .waiting import until

# Orca buffers its own debug file until it exits, so give it a line-buffered one.
_LOG_AT_ONCE = """
import orca.debug
orca.debug.debugLevel = orca.debug.LEVEL_ALL
orca.debug.debugFile = open({log!r}, "w", buffering=1)
"""
# Orca moves the focus as it reads a new page aloud, which would send a key to the wrong element.
_READ_NOTHING_THROUGH = """
import orca.settings
orca.settings.sayAllOnLoad = False
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"Install {names[0]}: see docs/architecture.md"
    return found


@contextmanager
def running(*command, **options):
    """Runs a command, and afterwards kills it and every process that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def virtual_display():
    """Starts Xvfb, and yields the value for DISPLAY."""
    ours, theirs = os.pipe()
    command = [program("Xvfb"), "-displayfd", str(theirs), "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, pass_fds=[theirs]) as xvfb, os.fdopen(ours) as announced:
        os.close(theirs)
        try:
            yield f":{announced.readline().strip()}"
        finally:
            xvfb.terminate()


class Orca(ExitStack):
    """Runs Orca and Chromium with their own home folder and D-Bus session."""

    def __init__(self, home, display):
        super().__init__()
        self.home = home
        self.log = home / "orca.log"
        folders = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR"], str(home))
        own = {"DISPLAY": display, "ACCESSIBILITY_ENABLED": "1", "LANG": "C.UTF-8"}
        self.environment = {"PATH": os.defpath} | folders | own

    def _start(self, *command, stdout=subprocess.DEVNULL):
        options = {"env": self.environment, "stdout": stdout, "stderr": subprocess.DEVNULL}
        return self.enter_context(running(program(command[0]), *command[1:], **options))

    def _write(self, path, text):
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(text)

    def open(self, url):
        # With no sound card, Orca hangs unless its speech goes nowhere.
        self._write(".libao", "default_driver=null\n")
        self._write(
            ".config/speech-dispatcher/speechd.conf",
            'AudioOutputMethod "libao"\nAddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"\n',
        )
        customizations = _LOG_AT_ONCE.format(log=str(self.log)) + _READ_NOTHING_THROUGH
        self._write(".local/share/orca/orca-customizations.py", customizations)
        # Chromium starts a portal that would mount a folder of this name, and leave it mounted.
        self._write("doc", "")
        bus = self._start("dbus-daemon", "--session", "--print-address", stdout=subprocess.PIPE)
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().decode().strip()
        self._start("speech-dispatcher", "--run-single", "--timeout", "0")
        until((self.home / "speech-dispatcher" / "speechd.sock").exists)
        self._start("openbox")
        self._start("orca")
        self.hears("Screen reader on")
        self._start(
            "chromium",
            *(["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []),
            *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
            *("--disable-sync", "--disable-quic", "--force-renderer-accessibility"),
            *("--window-size=1280,800", f"--app={url}"),
        )

    def said(self):
        logged = self.log.read_text() if self.log.exists() else ""
        return re.findall(r"SPEECH OUTPUT: '(.*)' ?(?:voice=\w+)?\{", logged)

    def hears(self, words, after=0):
        try:
            until(lambda: any(words in each for each in self.said()[after:]))
        except AssertionError:
            raise AssertionError(f"Orca did not say {words!r}: {self.said()[after:]}") from None

    def press(self, key, to_hear):
        before = len(self.said())
        subprocess.run([program("xdotool"), "key", key], env=self.environment, check=True)
        self.hears(to_hear, after=before)
