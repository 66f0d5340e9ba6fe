"""Times libtcod's field-of-view algorithms for tests/src/bin/sight_race.rs.

Reads a job as JSON, and writes each algorithm's name, microseconds and visible cells for one view.
Only the C call counts: windows are cropped beforehand, and Python's share is subtracted.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache

import numpy as np
from tcod import constants
from tcod.cffi import ffi, lib

ALGORITHMS = ["BASIC", "DIAMOND", "SHADOW", "PERMISSIVE_0", "RESTRICTIVE", "SYMMETRIC_SHADOWCAST"]


def microseconds(function: Callable[..., object], calls: list[tuple], rounds: int) -> float:
    """The time of one call, in the fastest round."""
    times = []
    for _ in range(rounds):
        begin = time.perf_counter()
        for arguments in calls:
            function(*arguments)
        times.append(time.perf_counter() - begin)
    return min(times) * 1e6 / len(calls)


def main() -> None:
    job = json.load(sys.stdin)
    clear = np.array(job["clear"], dtype=bool).reshape(-1, job["width"])
    radius, rounds = max(job["radius"], 0), job["rounds"]
    reach = radius or max(clear.shape)

    @cache
    def window(left: int, top: int, right: int, bottom: int) -> tuple[object, np.ndarray]:
        """A TCOD_Map, and its cells: transparent, walkable, visible."""
        part = clear[top:bottom, left:right]
        cells = np.zeros((*part.shape, 3), dtype=bool)
        cells[..., 0] = part
        buffer = ffi.from_buffer("struct TCOD_MapCell*", cells)
        return ffi.new("struct TCOD_Map*", (*part.shape[::-1], part.size, buffer)), cells

    views = []
    for x, y in job["origins"]:
        left, top = max(x - reach, 0), max(y - reach, 0)
        right, bottom = min(x + reach + 1, clear.shape[1]), min(y + reach + 1, clear.shape[0])
        views.append((*window(left, top, right, bottom), x - left, y - top))

    # Outside the map this function returns at once.
    idle_calls = [(tcod_map, -1, -1, True, True) for tcod_map, *_ in views]
    overhead = microseconds(lib.TCOD_map_set_properties, idle_calls, rounds)
    results = []
    for name in ALGORITHMS:
        algorithm = getattr(constants, "FOV_" + name)
        calls = [(tcod_map, x, y, radius, True, algorithm) for tcod_map, _, x, y in views]
        seen = 0
        for (_, cells, *_), arguments in zip(views, calls):
            if lib.TCOD_map_compute_fov(*arguments) < 0:
                sys.exit(f"libtcod refused {name}")
            seen += int(cells[..., 2].sum())
        duration = microseconds(lib.TCOD_map_compute_fov, calls, rounds) - overhead
        results.append((name, duration, seen / len(calls)))
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
