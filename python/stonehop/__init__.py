"""Two stepping-stone puzzles, solved with evidence.

A frog tries to cross a row of stones. The list of numbers that describes them is a river.

frog: the numbers are positions. The first jump is 1. After a jump of k comes k-1, k or k+1.
jump: each number is the longest jump allowed from that stone, which is called its reach.

>>> can_jump([2, 3, 1, 1, 4])
True
>>> solve("frog", [0, 1, 3, 4, 5, 6, 8, 9, 13], fewest=True).route
[0, 1, 3, 6, 9, 13]
"""

from . import _native
from ._check import Report, check
from ._native import can_cross_river, can_jump
from ._rivers import (
    Answer,
    Explanation,
    Verdict,
    compare,
    explain,
    generate,
    reachable,
    solve,
    verify,
)
from ._run import run

__all__ = [
    "Answer",
    "Explanation",
    "Report",
    "Verdict",
    "can_cross_river",
    "can_jump",
    "check",
    "compare",
    "explain",
    "generate",
    "reachable",
    "run",
    "solve",
    "verify",
]
__version__: str = _native.VERSION
