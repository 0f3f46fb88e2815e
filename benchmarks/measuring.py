"""Timing rivals in turns, and printing the results as a table."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping

KUWINDA = [sys.executable, "-m", "kuwinda"]
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]

# The peak is read from /proc, because `ru_maxrss` carries over from the parent process.
# `new_peak` hands back freed memory and forgets the peak so far, which could hide a later one.
PEAK = """
import atexit, ctypes, re
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
def new_peak():
    ctypes.CDLL(None).malloc_trim(0)
    open("/proc/self/clear_refs", "w").write("5")
    return peak()
"""


class Seconds(float):
    """What a rival returns if it times itself."""


def race(rivals: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Each one's best time in seconds. They take turns, so a busy spell falls on all alike."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, work in rivals.items():
            began = time.perf_counter()
            own = work()
            taken = own if isinstance(own, Seconds) else time.perf_counter() - began
            best[name] = min(best[name], taken)
    return best


def process(*command: object) -> Callable[[], object]:
    return lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True)


def number_from(code: str) -> float:
    """What some code prints in a fresh process, where `peak()` gives the most memory yet held."""
    return float(
        subprocess.check_output([sys.executable, "-c", PEAK + code], stderr=subprocess.DEVNULL)
    )


def heading(title: str) -> None:
    print(f"\n## {title}\n\n| Measure | Result | Time or size |\n|---|---|---|")


def row(measure: str, value: float, detail: str = "", unit: str = "x") -> None:
    shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"| {measure} | {shown} {unit} | {detail} |", flush=True)


def per_cell(seconds: float, cells: float) -> str:
    return f"{seconds / cells * 1e9:,.1f} ns a cell"
