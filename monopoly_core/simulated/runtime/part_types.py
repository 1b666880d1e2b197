"""Teaching numba to read parts, through its interface for extensions.

A part, or an array in one, is a bare pointer. Unlike numpy's records, it takes no negative index, and it tells the
optimiser that different fields never overlap. With NUMBA_DISABLE_JIT=1, ctypes checks every index.
"""

import ctypes
import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

_BYTES = ir.IntType(8).as_pointer()
_WHOLE = ir.IntType(64)
_NUMBERS = {
    ctypes.c_int64: types.int64,
    ctypes.c_uint64: types.uint64,
    ctypes.c_uint8: types.uint8,
    ctypes.c_double: types.float64,
}


class PartType(types.Type):
    def __init__(self, kind: Any) -> None:
        self.kind, self.fields = kind, dict(vars(kind)["_fields_"])
        super().__init__(f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}")

    def field(self, name: str) -> Any:
        return type_of(self.fields[name], f"{self.name}.{name}")


class ArrayType(types.Type):
    def __init__(self, kind: Any, field: str) -> None:
        self.item, self.stride = type_of(kind._type_, field), ctypes.sizeof(kind._type_)
        super().__init__(field)


@cache
def type_of(kind: Any, field: str = "") -> Any:
    if issubclass(kind, ctypes.Array):
        return ArrayType(kind, field)
    return _NUMBERS.get(kind) or PartType(kind)


@register_model(PartType)
@register_model(ArrayType)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _BYTES)


@infer_getattr
class _Fields(AttributeTemplate):
    key = PartType

    def generic_resolve(self, part: PartType, name: str) -> Any:  # type: ignore[override]
        return part.field(name) if name in part.fields else None


@type_callable(operator.getitem)
def _item_type(context: Any) -> Any:
    return lambda array, index: array.item if _is_indexing(array, index) else None


@type_callable(operator.setitem)
def _assignment_type(context: Any) -> Any:
    return lambda array, index, value: types.none if _is_indexing(array, index) else None


def _is_indexing(array: Any, index: Any) -> bool:
    return isinstance(array, ArrayType) and isinstance(index, types.Integer)


def _tag(builder: Any, access: Any, field: str) -> Any:
    """LLVM's type-based alias analysis, with a type for each field."""
    module, zero = builder.module, _WHOLE(0)
    kind = module.add_metadata([field, module.add_metadata(["parts"]), zero])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, zero]))
    return access


def _load(context: Any, builder: Any, pointer: Any, kind: Any, field: str) -> Any:
    if not isinstance(kind, types.Number):
        return pointer
    return _tag(builder, builder.load(builder.bitcast(pointer, context.get_value_type(kind).as_pointer())), field)


def _store(context: Any, builder: Any, pointer: Any, kind: Any, field: str, value: Any, given: Any) -> Any:
    value = context.cast(builder, value, given, kind)
    _tag(builder, builder.store(value, builder.bitcast(pointer, value.type.as_pointer())), field)
    return context.get_dummy_value()


def _field_at(builder: Any, part: PartType, pointer: Any, name: str) -> tuple[Any, Any, str]:
    offset = _WHOLE(getattr(part.kind, name).offset)
    return builder.gep(pointer, [offset], inbounds=True), part.field(name), f"{part.name}.{name}"


def _item_at(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any, str]:
    array, index = signature.args[0], context.cast(builder, values[1], signature.args[1], types.int64)
    return builder.gep(values[0], [builder.mul(index, _WHOLE(array.stride))], inbounds=True), array.item, array.name


@lower_getattr_generic(PartType)
def _get_field(context: Any, builder: Any, part: PartType, pointer: Any, name: str) -> Any:
    return _load(context, builder, *_field_at(builder, part, pointer, name))


@lower_setattr_generic(PartType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> Any:
    place = _field_at(builder, signature.args[0], values[0], name)
    return _store(context, builder, *place, values[1], signature.args[1])


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _load(context, builder, *_item_at(context, builder, signature, values))


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _store(context, builder, *_item_at(context, builder, signature, values), values[2], signature.args[2])
