"""Serves solver.py over dokubench's worker protocol."""

import sys
import time
from itertools import islice

from solver import solutions

print("dokubench-worker 1", flush=True)
for request in sys.stdin:
    layout, limit, cells = request.rstrip("\n").split("\t")[:3]
    if layout != "3x3" or len(cells) != 81:
        print("unsupported", flush=True)
        continue
    grid = [0 if cell == "." else int(cell) for cell in cells]

    started = time.perf_counter_ns()
    found = list(islice(solutions(grid), int(limit) or None))
    elapsed = time.perf_counter_ns() - started

    shown = ["grid=" + "".join(map(str, each)) for each in found[:1000]]
    fields = [f"count={len(found)}", f"time_ns={elapsed}", *shown]
    print("\t".join(fields), flush=True)
