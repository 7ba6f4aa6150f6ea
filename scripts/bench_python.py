"""Compares the installed package's drop-ins with plain Python, in CPU time.

Install an optimised build first (`pip install .`). The exit code is 1 if a target is missed.
"""

import functools
import platform
import sys
import time
import timeit
from collections.abc import Callable
from typing import NamedTuple

import stonehop

Solver = Callable[[list[int]], bool]
ROUNDS = 9


def memoised(stones: list[int]) -> bool:
    """Depth-first search, remembering each (position, last jump)."""
    is_stone, last = set(stones), stones[-1]

    @functools.cache
    def crosses(position: int, last_jump: int) -> bool:
        if position == last:
            return True
        for jump in (last_jump + 1, last_jump, last_jump - 1):
            if jump > 0 and position + jump in is_stone and crosses(position + jump, jump):
                return True
        return False

    return crosses(0, 0)


def greedy(nums: list[int]) -> bool:
    """The sweep, with an `if` where tutorials call the slower `max`."""
    farthest = 0
    for i, reach in enumerate(nums):
        if i > farthest:
            return False
        if i + reach > farthest:  # noqa: PLR1730
            farthest = i + reach
    return True


class Contest(NamedTuple):
    ours: Solver
    peer: Solver
    puzzle: str
    shape: str
    stones: int
    target: int | None = None


CONTESTS = [
    Contest(stonehop.can_cross_river, memoised, "frog", "blocked", 2_000, target=200),
    Contest(stonehop.can_cross_river, memoised, "frog", "dense", 2_000),
    Contest(stonehop.can_cross_river, memoised, "frog", "blocked", 10),
    Contest(stonehop.can_jump, greedy, "jump", "late", 10_000, target=5),
    Contest(stonehop.can_jump, greedy, "jump", "late", 10),
]


def seconds_a_call(solvers: list[Solver], river: list[int]) -> list[float]:
    """Each solver's best round. They take turns, so that a busy spell slows all alike."""
    timers = [timeit.Timer(functools.partial(it, river), timer=time.process_time) for it in solvers]
    sized = [(timer, timer.autorange()[0]) for timer in timers]
    rounds = [[timer.timeit(calls) / calls for timer, calls in sized] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def main() -> int:
    sys.setrecursionlimit(10_000)
    print(f"{platform.python_implementation()} {platform.python_version()}, lists of int\n")
    print("| Function | River | Plain Python | Stonehop | Ratio | Target |")
    print("|---|---|--:|--:|--:|--:|")
    missed = False
    for ours, peer, puzzle, shape, stones, target in CONTESTS:
        river = stonehop.generate(puzzle, shape=shape, stones=stones)
        if ours(river) != peer(river):
            sys.exit(f"{ours.__name__} and {peer.__name__} disagree on {shape}")
        slow, fast = seconds_a_call([peer, ours], river)
        missed |= target is not None and slow / fast < target
        print(
            f"| `{ours.__name__}` | `{shape}`, {stones:,} stones | {slow * 1e6:,.2f} µs "
            f"| {fast * 1e6:,.2f} µs | {slow / fast:,.1f}× | {f'{target}×' if target else ''} |"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
