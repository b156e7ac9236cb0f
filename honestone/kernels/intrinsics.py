"""Processor instructions that numba does not offer: an atomic add, prefetches and a bit count.

Each is written as portable LLVM IR and is inlined into the kernel that calls it. Arrays must be C-contiguous, an
index counts through `array.flat`, and nothing checks bounds.

numba calls an intrinsic while it compiles, with the *types* of the arguments. The intrinsic returns its signature and
a function that emits the IR. A kernel leaves out `typing_context`, and calls `atomic_add(array, index, amount)`.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from honestone.kernels.jit import intrinsic

# Values for the arguments of `llvm.prefetch`.
_FOR_READING, _DATA_CACHE = 0, 1
_L2_LOCALITY, _L1_LOCALITY = 2, 3


def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit a pointer to `array.flat[index]`, where `array` and `index` are the intrinsic's first two arguments."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def atomic_add(typing_context: Any, array: Any, index: Any, amount: Any) -> Any:
    """`array.flat[index] += amount` for integers, with no update lost when several threads add at once.

    Integer addition is exact, so the total is the same in whatever order the threads arrive.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.atomic_rmw("add", address(context, builder, signature, arguments), arguments[2], "monotonic")

    return types.void(array, types.intp, array.dtype), generate


def _prefetch_generator(locality: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.bitcast(address(context, builder, signature, arguments), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        flags = [cgutils.int32_t(flag) for flag in (_FOR_READING, locality, _DATA_CACHE)]
        builder.call(function, [pointer, *flags])

    return generate


@intrinsic
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array.flat[index]` into the L2 cache, and go on without waiting for it.

    Call it some iterations before a random read. It targets L2 because L2 can have more loads in flight than L1.
    It is only a hint: it changes no result, and an index out of bounds does no harm.
    """
    return types.void(array, types.intp), _prefetch_generator(_L2_LOCALITY)


@intrinsic
def prefetch_to_l1(typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array.flat[index]` into the L1 cache, for a value that is read within a few iterations."""
    return types.void(array, types.intp), _prefetch_generator(_L1_LOCALITY)


@intrinsic
def count_bits(typing_context: Any, word: Any) -> Any:
    """The number of bits that are set in an int64 (popcount)."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate
