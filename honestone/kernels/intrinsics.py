"""Single machine operations that numba lacks, as portable LLVM IR. Arrays are contiguous and indexed flat."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from honestone.kernels.jit import intrinsic


def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of `array.flat[index]`, for an intrinsic whose first arguments are those two."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def atomic_add(typing_context: Any, array: Any, index: Any, amount: Any) -> Any:
    """`array[index] += amount`, safe among threads. Integer sums do not depend on their order."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.atomic_rmw("add", address(context, builder, signature, arguments), arguments[2], "monotonic")

    return types.void(array, types.intp, array.dtype), generate


def _prefetching(locality: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.bitcast(address(context, builder, signature, arguments), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading, how_close, is_data = (cgutils.int32_t(flag) for flag in (0, locality, 1))
        builder.call(function, [pointer, for_reading, how_close, is_data])

    return generate


@intrinsic
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading the line of `array.flat[index]` into the second-level cache, which awaits the most at once."""
    return types.void(array, types.intp), _prefetching(2)


@intrinsic
def prefetch_close(typing_context: Any, array: Any, index: Any) -> Any:
    """The same into the first-level cache."""
    return types.void(array, types.intp), _prefetching(3)


@intrinsic
def count_bits(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate
