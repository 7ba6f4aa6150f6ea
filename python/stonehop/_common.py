"""What the package's functions and results have in common."""

import reprlib
from dataclasses import fields
from typing import Any

_SHORT = reprlib.Repr()
_SHORT.maxlist = 20
_SHORT.maxstring = 200


def short_repr(record: Any) -> str:
    """A dataclass's repr without the fields that are None, and with long lists cut short."""
    values = ((field.name, getattr(record, field.name)) for field in fields(record))
    shown = (f"{name}={_SHORT.repr(value)}" for name, value in values if value is not None)
    return f"{type(record).__name__}({', '.join(shown)})"


def require_u64(**arguments: int) -> None:
    """Refuses by name what the Rust half would refuse with a bare OverflowError."""
    for name, value in arguments.items():
        if not 0 <= value < 2**64:
            raise ValueError(f"{name} is out of range: it is negative or past 64 bits")
