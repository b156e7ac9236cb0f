"""SIMD vectors of 16 numbers (lanes) for kernels, and the aligned matrices (panels) that they are loaded from.

Sixteen float32 fill one 64-byte cache line, so a load from a panel touches exactly one line. LLVM splits the vectors
to fit whatever processor it compiles for. `intrinsics.py` explains how an intrinsic is written.

In registers the lanes are float64, because a float32 sum over a hub's neighbours loses two of its seven digits for
each hundredfold in their number.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from honestone.kernels.intrinsics import address
from honestone.kernels.jit import intrinsic
from honestone.numerics.arrays import Array, Floats

LANES = 16
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


def panel(rows: int, columns: int) -> Floats:
    """A float32 matrix of zeros whose rows start on cache lines. Its width is rounded up to a multiple of `LANES`."""
    width = (columns + LANES - 1) // LANES * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LANES  # the first item that begins a cache line
    return memory[start : start + rows * width].reshape(rows, width)


def panel_of(*matrices: Array) -> Floats:
    """A panel that holds these matrices side by side."""
    columns = sum(matrix.shape[1] for matrix in matrices)
    joined = panel(len(matrices[0]), columns)
    np.concatenate(matrices, axis=1, out=joined[:, :columns], casting="unsafe")
    return joined


class _LanesType(types.Type):  # type: ignore[misc]
    """numba's type for a vector. The class is at module level because the cache pickles it by name."""


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _vector_address(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any]:
    """Emit a pointer to the vector at `array.flat[index]`. Also returns the type of that vector in memory."""
    stored_type = ir.VectorType(context.get_data_type(signature.args[0].dtype), LANES)
    return builder.bitcast(address(context, builder, signature, arguments), stored_type.as_pointer()), stored_type


@intrinsic
def zeros(typing_context: Any) -> Any:
    """A vector of zeros."""
    return _lanes(), lambda context, builder, signature, arguments: _VECTOR(None)


@intrinsic
def load(typing_context: Any, array: Any, index: Any) -> Any:
    """`array.flat[index : index + LANES]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, stored_type = _vector_address(context, builder, signature, arguments)
        return builder.fpext(builder.load(pointer, align=4, typ=stored_type), _VECTOR)

    return _lanes(array, types.intp), generate


@intrinsic
def store(typing_context: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`array.flat[index : index + LANES] = lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, stored_type = _vector_address(context, builder, signature, arguments)
        builder.store(builder.fptrunc(arguments[2], stored_type), pointer, align=4)

    return types.void(array, types.intp, _lanes), generate


@intrinsic
def add_scaled(typing_context: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, factor, lanes = arguments
        first_lane = builder.insert_element(_VECTOR(None), factor, cgutils.int32_t(0))
        every_lane = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(cgutils.int32_t, LANES)(None))
        function_type = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        function = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.fmuladd.v{LANES}f64")
        return builder.call(function, [every_lane, lanes, total])

    return _lanes(_lanes, types.float64, _lanes), generate


@intrinsic
def dot(typing_context: Any, left: Any, right: Any) -> Any:
    """`(left * right).sum()`. Halves are added to halves, so the order is the same on every processor."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        terms = builder.fmul(*arguments)
        while (half := terms.type.count // 2) > 0:
            positions = ir.VectorType(cgutils.int32_t, half)
            first, second = (positions(list(range(start, start + half))) for start in (0, half))
            terms = builder.fadd(
                builder.shuffle_vector(terms, terms, first), builder.shuffle_vector(terms, terms, second)
            )
        return builder.extract_element(terms, cgutils.int32_t(0))

    return types.float64(_lanes, _lanes), generate
