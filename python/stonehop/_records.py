"""What the package's results have in common."""

import reprlib
from dataclasses import fields
from typing import Any

_SHORT = reprlib.Repr()
_SHORT.maxlist = 20
_SHORT.maxstring = 200


def short_repr(record: Any) -> str:
    """A dataclass's repr without the fields that are None, and with long lists cut short."""
    values = ((field.name, getattr(record, field.name)) for field in fields(record))
    shown = (
        f"{name}={_SHORT.repr(value)}" for name, value in values if value is not None
    )
    return f"{type(record).__name__}({', '.join(shown)})"
