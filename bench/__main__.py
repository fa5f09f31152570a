import argparse
import platform
import tempfile
from pathlib import Path

import psutil

from . import crowd, linking, load, page, texts

PARTS = {
    "load": load.measure,
    "page": page.measure,
    "texts": texts.measure,
    "linking": linking.measure,
    "importing": linking.importing,
    "school": crowd.school,
    "capacity": crowd.capacity,
}

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("--only", choices=PARTS)
only = parser.parse_args().only

print(f"{psutil.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in [only] if only else PARTS:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as folder:
        for figure, value in PARTS[name](Path(folder)):
            print(f"  {figure}: {value}", flush=True)
