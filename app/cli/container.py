"""Checks that a container's database is on a volume, where it survives the container's removal."""

import re
from pathlib import Path

from ..errors import CannotRun

_MOUNTS = Path("/proc/self/mounts")
_IN_MEMORY = {"tmpfs", "ramfs"}


def require_volume(database: Path) -> None:
    if not is_on_volume(database.resolve(), _MOUNTS.read_text(encoding="utf-8")):
        raise CannotRun(
            f"{database.parent} is not on a volume, so every game would be lost with this "
            f"container. Add -v clock-data:{database.parent} to docker run, or set DATABASE_URL."
        )


def is_on_volume(file: Path, mounts: str) -> bool:
    """Whether the file is on a mounted disk. `mounts` is the text of /proc/self/mounts."""
    kinds = {}
    for line in mounts.splitlines():
        _source, point, kind, *_ = line.split()
        kinds[Path(_unescaped(point))] = kind
    nearest = next((folder for folder in file.parents if folder in kinds), Path("/"))
    return nearest != Path("/") and kinds[nearest] not in _IN_MEMORY


def _unescaped(point: str) -> str:
    """Decode the octal escapes in a mount point, such as \\040 for a space."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)
