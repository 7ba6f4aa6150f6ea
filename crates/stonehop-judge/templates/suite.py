"""Tests for __FUNCTION__, made by Stonehop. They need only pytest.

Put solution.py beside this file or in the current folder, or name another file:

    SOLUTION=mine.py pytest

It must define __FUNCTION__, in camel or snake case, as a function or as a method of Solution.
"""

import ctypes
import importlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

FUNCTION = "__FUNCTION__"
SECONDS = float(os.environ.get("TIME_LIMIT", "10"))
# LeetCode imports these, and everything in them, for every solution.
MODULES = "typing collections bisect heapq itertools functools math sys"

Solver = Callable[[list[int]], object]


@pytest.fixture(scope="module")
def solve() -> Solver:
    named = os.environ.get("SOLUTION")
    paths = (
        [Path(named)] if named else [Path(__file__).with_name("solution.py"), Path("solution.py")]
    )
    path = next((path for path in paths if path.is_file()), None)
    if path is None:
        pytest.fail(f"there is no {paths[0]}; set SOLUTION to the file to test", pytrace=False)
    names: dict[str, Any] = {"__name__": "solution", "__file__": str(path)}
    for module in MODULES.split():
        names[module] = importlib.import_module(module)
        exec(f"from {module} import *", names)  # noqa: S102
    del names["pow"]  # math.pow would hide the built-in.
    exec(compile(path.read_bytes(), path, "exec"), names)  # noqa: S102
    for name in (FUNCTION, FUNCTION[:3] + "_" + FUNCTION[3:].lower()):
        if hasattr(names.get("Solution"), name):
            return lambda river: getattr(names["Solution"](), name)(river)
        if name in names:
            return lambda river: names[name](river)
    pytest.fail(f"{path} defines neither Solution.{FUNCTION} nor {FUNCTION}", pytrace=False)


def run(solve: Solver, river: list[int]) -> object:
    """Calls the solution with a deep stack and a time limit, as online judges do."""
    answers: list[object] = []
    errors: list[BaseException] = []

    def call() -> None:
        try:
            answers.append(solve(river))
        except BaseException as error:  # noqa: BLE001
            errors.append(error)

    sys.setrecursionlimit(max(sys.getrecursionlimit(), 50_000))
    threading.stack_size(128 << 20)
    thread = threading.Thread(target=call, daemon=True)
    thread.start()
    thread.join(SECONDS)
    if thread.is_alive():
        ident = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
        pytest.fail(f"no answer within {SECONDS:g} s", pytrace=False)
    if errors:
        raise errors[0]
    return answers[0]


# fmt: off
TESTS: dict[str, tuple[bool, list[int]]] = {
    # __TESTS__
}
# fmt: on


@pytest.mark.parametrize("name", TESTS)
def test_river(solve: Solver, name: str) -> None:
    expected, river = TESTS[name]
    got = run(solve, list(river))
    if got != expected:
        shown = river if len(river) <= 40 else f"{name} ({len(river)} stones)"
        pytest.fail(f"{FUNCTION} gave {got!r}, not {expected}, for {shown}", pytrace=False)
