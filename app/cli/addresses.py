"""The addresses at which the server can be reached."""

import io
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

_EVERY_INTERFACE = {"0.0.0.0", "::"}


def on_this_machine(host: str, port: int) -> str:
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def on_the_network(host: str, port: int) -> list[str]:
    """Return the URLs at which another device might reach the server, the likeliest first."""
    hosts = [host]
    if host in _EVERY_INTERFACE:
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        hosts = likeliest_first(ip for ip in found if isinstance(ip, str))
    return [_url(each, port) for each in hosts]


def invite_phones(urls: list[str], port: int) -> None:
    if not urls:
        print("This machine is on no local network. Join one, then start again.")
        return
    if sys.platform == "win32":
        import colorama

        # An older Windows console prints ANSI colour codes as text unless this is called.
        colorama.just_fix_windows_console()
    first, *others = urls
    print(f"\nOn a phone on the same network, scan this or open {first}\n")
    print(qr_code(first, sys.stdout.encoding))
    if others:
        print(f"If that does not open, try {' or '.join(others)}")
    name = socket.gethostname().split(".")[0].lower()
    print("A browser is a new player at each address, and a router may change that number.")
    print(f"Where the network supports it, this name stays: {_url(f'{name}.local', port)}")


def qr_code(text: str, encoding: str) -> str:
    """Draw a QR code for a terminal, in black on white whatever the terminal's own colours."""
    code = segno.make(text, micro=False)
    if encoding.lower().startswith("utf"):
        code.terminal(drawn := io.StringIO(), border=2, compact=True)
        rows = [f"\x1b[97;40m{row}" for row in drawn.getvalue().splitlines()]
    else:
        # This encoding may lack block characters, so draw with coloured spaces, twice as tall.
        squares = ("\x1b[107m  ", "\x1b[40m  ")
        rows = ["".join(squares[dark] for dark in row) for row in code.matrix_iter(border=2)]
    return "\n".join(f"{row}\x1b[0m" for row in rows)


def likeliest_first(hosts: Iterable[str]) -> list[str]:
    """Drop unreachable addresses and sort the rest. Homes mostly use 192.168, containers 172."""
    usable = [ip for ip in map(IPv4Address, hosts) if not (ip.is_loopback or ip.is_link_local)]
    order = {192: 0, 10: 1}
    return [str(ip) for ip in sorted(usable, key=lambda ip: order.get(ip.packed[0], 2))]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
