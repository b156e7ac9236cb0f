"""Sixteen numbers that a kernel treats as one: a cache line of float32 in memory, float64 in registers.

Sums are float64 because a float32 sum over a hub's million neighbours loses two of its seven digits
per hundredfold. LLVM splits the vectors to fit whatever processor it compiles for.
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
    """A float32 matrix of zeros, widened to whole lanes, whose rows start on cache lines."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LANES
    return memory[start : start + rows * width].reshape(rows, width)


def panel_of(*matrices: Array) -> Floats:
    """A panel that holds these side by side."""
    columns = sum(matrix.shape[1] for matrix in matrices)
    joined = panel(len(matrices[0]), columns)
    np.concatenate(matrices, axis=1, out=joined[:, :columns], casting="unsafe")
    return joined


class _LanesType(types.Type):  # type: ignore[misc]
    """Known to numba by its class, which its cache finds again by name."""


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _vector_address(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any]:
    stored = ir.VectorType(context.get_data_type(signature.args[0].dtype), LANES)
    return builder.bitcast(address(context, builder, signature, arguments), stored.as_pointer()), stored


@intrinsic
def zeros(typing_context: Any) -> Any:
    return _lanes(), lambda context, builder, signature, arguments: _VECTOR(None)


@intrinsic
def load(typing_context: Any, array: Any, index: Any) -> Any:
    """`array.flat[index : index + LANES]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, stored = _vector_address(context, builder, signature, arguments)
        return builder.fpext(builder.load(pointer, align=4, typ=stored), _VECTOR)

    return _lanes(array, types.intp), generate


@intrinsic
def store(typing_context: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`array.flat[index : index + LANES] = lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, stored = _vector_address(context, builder, signature, arguments)
        builder.store(builder.fptrunc(arguments[2], stored), pointer, align=4)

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
