"""Runs a Python solution for Stonehop. The protocol is described in src/run/harness.rs."""

from __future__ import annotations

import ast
import builtins
import functools
import importlib
import inspect
import operator
import os
import re
import reprlib
import sys
import textwrap
import threading
import time
import traceback
import types
import warnings
from typing import Any, Callable, Iterator

SOURCE = "submission.py"
STACK_BYTES = 256 << 20
DEEP_LIMIT = 100_003

# What LeetCode imports, whole, before a solution's first line.
IMPLICIT_MODULES = (
    "string re datetime typing collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
PYTHON_2_NAMES = {"xrange": range, "long": int}
PYTHON_2_TRACES = re.compile(r"'(iter(items|keys|values)|has_key|maxint)'")
PYTHON_2_SYNTAX = re.compile(r"^\s*(print\s+[^\s(=]|except\s+\w+\s*,\s*\w+\s*:)|<>", re.MULTILINE)
PYTHON_2_ADVICE = "This looks like Python 2, and solutions run under Python 3."
LENGTH_NAMES = ("n", "size", "length")
SOLVER_NAME = re.compile(r"\b(can_?(jump|cross)|solve)", re.IGNORECASE)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)

Solver = Callable[["list[int]"], object]
Reply = Callable[[str], None]


class NoInput(BaseException):
    """Ends a statement that waits for the keyboard, past any `except Exception`."""


class CallableModule(types.ModuleType):
    """`bisect` is a module in some solutions and a function in others."""

    def __call__(self, *args: object, **keywords: object) -> object:
        return getattr(self, self.__name__)(*args, **keywords)


def refuse_input(*_: object) -> str:
    raise NoInput("input() has nothing to read: the river is the function's argument")


def implicit_names() -> dict[str, object]:
    modules = {name: importlib.import_module(name) for name in IMPLICIT_MODULES.split()}
    names: dict[str, object] = {}
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
        names.update((name, getattr(module, name)) for name in public)
    names.setdefault("cache", functools.lru_cache(None))  # Python 3.8 has none.
    for name in ("bisect", "copy", "random"):
        modules[name].__class__ = CallableModule
    quiet = {
        "print": lambda *_, **__: None,
        "input": refuse_input,
        "raw_input": refuse_input,
    }
    return {**names, **modules, **PYTHON_2_NAMES, **vars(builtins), **quiet}


def deepen_stack() -> None:
    sys.setrecursionlimit(DEEP_LIMIT)
    # A limit of the solution's own would only lower this one, or outrun the stack.
    vars(sys)["setrecursionlimit"] = lambda _: None
    if sys.implementation.name == "cpython" and sys.version_info[:2] in (
        (3, 12),
        (3, 13),
    ):
        # These versions count calls that pass through C, as @cache does, against a small fixed
        # allowance. It follows the recursion limit in PyThreadState (cpython/pystate.h).
        import ctypes

        ctypes.pythonapi.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int)
        state = ctypes.pythonapi.PyThreadState_Get()
        state[state[:24].index(DEEP_LIMIT) + 1] = 3 * DEEP_LIMIT


def describe(error: BaseException) -> str:
    """The error, then the solution's own frames, innermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == SOURCE]
    headline = traceback.format_exception_only(type(error), error)[-1].strip()[:300]
    advice = [PYTHON_2_ADVICE] if PYTHON_2_TRACES.search(headline) else []
    places = [f"{SOURCE}:{line}" for line in reversed(lines[-50:])]
    return "\n".join([headline, *places, *advice])


def mentions(node: ast.AST) -> set[str]:
    """The names and attributes that `node` reads."""
    names = (getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node))
    return {name for name in names if name}


def without_demos(tree: ast.Module, entry: str | None) -> Iterator[ast.stmt]:
    """Leaves out the statements that try a solver, which may be slow, broken or leave state."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    demos = {"input", "raw_input", "sleep"}
    if entry:
        demos.add(entry.split(".")[-1])
    else:
        demos.update(f.name for f in functions if {a.arg for a in f.args.args} - {"self"})
    while callers := {f.name for f in functions if mentions(f) & demos} - demos:
        demos |= callers
    # While the solver is unknown, any assignment that a definition mentions may be needed.
    definitions = (node for node in tree.body if isinstance(node, DEFINITIONS) and not entry)
    needed = demos.union(*map(mentions, definitions))
    for statement in tree.body:
        parts = list(ast.walk(statement))
        defines = any(isinstance(part, DEFINITIONS) for part in parts)
        # `solve = cache(solve)` and `Solution.canJump = solve` name a solver and do not run it.
        binds = isinstance(statement, ast.Assign) and (
            not any(isinstance(part, ast.Call) and mentions(part.func) & demos for part in parts)
            or isinstance(statement.value, ast.Lambda)
            or any(mentions(target) & needed for target in statement.targets)
        )
        if defines or binds or not mentions(statement) & demos:
            yield statement


def load(source: str, entry: str | None, reply: Reply) -> dict[str, Any]:
    """Runs the file a statement at a time, so that one that fails costs only itself."""
    try:
        tree = ast.parse(source, SOURCE)
    except IndentationError:
        tree = ast.parse(textwrap.dedent(source), SOURCE)
    future = [node for node in tree.body if getattr(node, "module", None) == "__future__"]
    module = sys.modules["submission"] = types.ModuleType("submission")
    scope = vars(module)
    scope.update(__builtins__=implicit_names(), __file__=SOURCE)
    sys.path.append(os.environ["STONEHOP_ORIGIN"])
    # Annotations are left unevaluated: LeetCode knows type names that this Python may not.
    lazy: int = importlib.import_module("__future__").annotations.compiler_flag
    for statement in without_demos(tree, entry):
        code = compile(ast.Module([*future, statement], []), SOURCE, "exec", lazy)
        try:
            exec(code, scope)  # noqa: S102
        except (SystemExit, NoInput):
            pass
        except BaseException as error:  # noqa: BLE001
            reply(f"note Skipped line {statement.lineno}: {describe(error).splitlines()[0]}")
    if "xrange" in mentions(tree) and "xrange" not in scope:
        reply("note xrange is Python 2. It was taken as range, and the rest run as Python 3.")
    return scope


def required_parameters(function: Any, depth: int = 4) -> list[str]:
    """What a call must give, `self` included. A first parameter with a default counts."""
    inner = inspect.unwrap(function)
    code = getattr(inner, "__code__", None)
    if code and code.co_filename != SOURCE:
        return []
    if not code or (code.co_flags & inspect.CO_VARARGS and code.co_argcount <= 1):
        # A decorator without functools.wraps keeps the real function in a closure or an attribute.
        held = inspect.getclosurevars(inner).nonlocals if code else getattr(inner, "__dict__", {})
        functions = filter(inspect.isfunction, held.values() if depth else ())
        wrapped = next(filter(None, (required_parameters(f, depth - 1) for f in functions)), [])
        if wrapped or not code:
            return [] if inspect.isclass(inner) else wrapped
    plain = [
        parameter
        for parameter in inspect.signature(inner).parameters.values()
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
    ]
    first = 1 + (bool(plain) and plain[0].name == "self")
    return [p.name for at, p in enumerate(plain) if at < first or p.default is p.empty]


def call(owner: type | None, name: str, function: Any, count: int, river: list[int]) -> object:
    target = getattr(owner(), name) if owner else function
    return target(*(river, len(river))[:count])


def candidates(scope: dict[str, Any]) -> Iterator[tuple[str, str, Solver]]:
    """The name, the parameter and a caller of everything that could take a river."""
    members = {name: value for name, value in scope.items() if callable(value)}
    classes = {name: value for name, value in members.items() if inspect.isclass(value)}
    # Methods pasted without their class still call each other through `self`.
    stand_in = type("Solution", (), {n: v for n, v in members.items() if n not in classes})
    owners = [("", stand_in)] + [
        (f"{name}.", owner)
        for name, owner in classes.items()
        if owner.__module__ == "submission" and not inspect.isabstract(owner)
    ]
    for prefix, owner in owners:
        for name in (name for name in dir(owner) if not name.startswith("__")):
            function: Any = getattr(owner, name, None)
            parameters = required_parameters(function) if callable(function) else []
            static = isinstance(inspect.getattr_static(owner, name, None), staticmethod)
            has_self = parameters[:1] == ["self"] or bool(prefix and not static and parameters[1:])
            if parameters[:1] == ["self"] and static:
                function = functools.partial(function, None)
            bound = owner if has_self and not static else None
            parameters = parameters[has_self:]
            if len(parameters) == 1 or (len(parameters) == 2 and parameters[1] in LENGTH_NAMES):
                solver = functools.partial(call, bound, name, function, len(parameters))
                yield prefix + name, parameters[0], solver


def construct_and_call(owner: type, name: str, river: list[int]) -> object:
    return getattr(owner(river), name)()


def constructed(scope: dict[str, Any]) -> Iterator[tuple[str, str, Solver]]:
    """As `candidates`, for classes that take the river in their constructor."""
    for prefix, owner in scope.items():
        if not inspect.isclass(owner) or "__init__" not in vars(owner):
            continue
        parameters = required_parameters(vars(owner)["__init__"])[1:]
        for name in filter(SOLVER_NAME.search, vars(owner)):
            if len(parameters) == len(required_parameters(getattr(owner, name))) == 1:
                solver = functools.partial(construct_and_call, owner, name)
                yield f"{prefix}.{name}", parameters[0], solver


def show(value: Any) -> str:
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):  # NumPy's
        return "true" if value else "false"
    return reprlib.repr(operator.index(value) if isinstance(value, int) else value)


def serve(rivers: str, reply: Reply, entry: str | None) -> None:
    if "STONEHOP_SHALLOW" not in os.environ:
        deepen_stack()
    with open(SOURCE, encoding="utf-8") as file:
        source = file.read()
    try:
        scope = load(source, entry, reply)
        found = list(candidates(scope))
        if not any(SOLVER_NAME.search(name) for name, _, _ in found):
            found += constructed(scope)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        headline = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        advice = f"\n{PYTHON_2_ADVICE}" if PYTHON_2_SYNTAX.search(source) else ""
        return reply(f"invalid {headline}\n{SOURCE}:{getattr(error, 'lineno', 1)}{advice}")
    for name, parameter, _ in found:
        reply(f"entry {name} {parameter}")
    reply("ready")
    solvers = {name: solver for name, _, solver in found}
    clock = time.process_time_ns
    with open(rivers, encoding="ascii") as lines:
        for line in lines:
            river, began = list(map(int, line.split())), clock()
            try:
                kind, text = "answer", show(solvers[entry or ""](river))
            except BaseException as error:  # noqa: BLE001
                kind, text = "error", describe(error)
            reply(f"{kind} {(clock() - began) // 1000} {text}")


def main() -> None:
    rivers, replies, *entry = sys.argv[1:]
    sys.argv[:] = [SOURCE]
    warnings.simplefilter("ignore")
    channel, process = os.open(replies, os.O_WRONLY), os.getpid()

    def reply(text: str) -> None:
        if os.getpid() != process:  # A forked copy must not answer too.
            os._exit(0)
        os.write(channel, text.replace("\n", "\t").encode(errors="replace") + b"\n")

    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=serve, args=(rivers, reply, next(iter(entry), None)))
    thread.start()
    threading.stack_size(0)
    thread.join()
    os._exit(1)


if __name__ == "__main__":
    main()
