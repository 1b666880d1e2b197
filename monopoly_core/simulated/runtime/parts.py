"""*Parts*: C structs that Python and compiled code share, declared as annotated classes.

A field is an `int`, a `float`, a `Single`, a `Word`, a `Byte`, an `Index`, another part, or an array such as
`Annotated[list[int], 40]`.
Python sees a part as a ctypes structure, and numba as a NumPy record, so the same code runs with and without the
compiler. Only ctypes checks an index.
"""

import ctypes
import inspect
from typing import Annotated, Any, NewType, get_args, get_origin

Word = NewType("Word", int)  # 64 bits with no sign
Byte = NewType("Byte", int)
Single = Annotated[float, "32 bits"]
# A place in an array, such as a seat or a square, but never NOBODY. It has no sign, which spares numba a test at each
# use for an index that counts from the end. Do no arithmetic between two of them, since the result has no sign either.
Index = Annotated[int, "no sign"]

_SIMPLE: dict[Any, Any] = {int: ctypes.c_int64, float: ctypes.c_double, Word: ctypes.c_uint64, Byte: ctypes.c_uint8}
_SIMPLE |= {Index: ctypes.c_uint32, Single: ctypes.c_float}


def _c_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated and annotation not in _SIMPLE:
        listed, length = get_args(annotation)
        return _c_type(get_args(listed)[0]) * length
    return _SIMPLE.get(annotation, annotation)


def part(declared: Any) -> Any:
    """Give a subclass of `Part` the fields that it declares."""
    declared._fields_ = [(name, _c_type(each)) for name, each in inspect.get_annotations(declared).items()]
    return declared


class Part(ctypes.Structure):
    """A struct whose fields all start as 0. `location` is its address."""

    @property
    def location(self) -> int:
        return ctypes.addressof(self)


def fill(array: Any, values: Any) -> None:
    """Write the values at the start of a part's array."""
    values = list(values)
    array[: len(values)] = values


def write(target: Any, /, **values: Any) -> None:
    for name, value in values.items():
        getattr(target, name)  # ctypes would take a misspelt name without a word
        setattr(target, name, value)


# What a function that is called by its address looks like: six whole numbers in, and one out.
ARGUMENTS = 6
BY_ADDRESS = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * ARGUMENTS)


def address_of(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0
