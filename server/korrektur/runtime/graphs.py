"""Builds ONNX graphs node by node, with an int8 linear map that treats each row alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import external_data_helper, helper, numpy_helper

Array = NDArray[Any]
Linear = tuple[Array, Array | None]
"""A weight, and its bias if it has one."""

_OPSET = 20
_IR_VERSION = 9
_ORT_DOMAIN = "com.microsoft"
_ORT_OPERATORS = ("MatMulIntegerToFloat", "MultiHeadAttention")
# Without VNNI, two products are added in 16 bits. 2 * 255 * 64 fits, so every CPU gets the same sums.
_LARGEST_WEIGHT = 64
_LARGEST_ACTIVATION = 127
_ACTIVATION_ZERO = np.array(128, np.uint8)
_SMOOTHING = 0.5
_TINY = 1e-6
_LARGEST_INLINE_BYTES = 2**16
_ALIGNMENT = 2**16  # of what can be memory-mapped, on Windows


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, path: Path) -> None:
        """Large constants go to a file beside `path` as they come, since ONNX's own format ends at 2 GB."""
        self._path = path
        self._graph = onnx.GraphProto(name="graph")

    def input(self, name: str, dtype: type[np.generic], shape: list[int | str]) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, _element_type(dtype), shape))
        return name

    def output(self, name: str, value: str, dtype: type[np.generic] = np.float32) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, _element_type(dtype), None))

    def constant(self, array: Array) -> str:
        name = f"constant{len(self._graph.initializer)}"
        tensor = numpy_helper.from_array(np.asarray(array, order="C"), name)
        if array.nbytes > _LARGEST_INLINE_BYTES:
            data = self._path.with_suffix(".data")
            with data.open("ab") as file:
                file.write(bytes(-file.tell() % _ALIGNMENT))
                external_data_helper.set_external_data(tensor, data.name, file.tell(), array.nbytes)
                file.write(tensor.raw_data)
            tensor.ClearField("raw_data")
        self._graph.initializer.append(tensor)
        return name

    def node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        return self.nodes(operator, 1, *inputs, **attributes)[0]

    def nodes(self, operator: str, results: int, *inputs: str | Array, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{operator}{len(self._graph.node)}.{index}" for index in range(results)]
        domain = _ORT_DOMAIN if operator in _ORT_OPERATORS else ""
        self._graph.node.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def linear(self, rows: str, weight: Array, bias: Array | None) -> str:
        product = self.node("MatMul", rows, weight.T)
        return product if bias is None else self.node("Add", product, bias)

    def int8_linears(self, rows: str, maps: Sequence[Linear], mean: Array, spread: Array) -> list[str]:
        """Each map's result. `mean` and `spread` describe each channel of `rows` on typical text.

        ONNX Runtime's own dynamic quantization has one scale for a whole batch, so that rows affect
        each other, and a few huge channels leave the rest no precision. Here each row has its own
        scale, and the channels are first centred and evened out, as in SmoothQuant.
        """
        largest_weights = np.max([np.abs(weight).max(axis=0) for weight, _ in maps], axis=0)
        evening = (np.maximum(spread, np.median(spread)) / (largest_weights + _TINY)) ** _SMOOTHING
        evened = self.node("Mul", self.node("Sub", rows, mean), 1 / evening)
        largest = self.node("ReduceMax", self.node("Abs", evened), np.array([-1]))
        row_scale = self.node("Mul", self.node("Max", largest, _float(_TINY)), _float(1 / _LARGEST_ACTIVATION))
        levels = self.node("QuantizeLinear", self.node("Div", evened, row_scale), _float(1), _ACTIVATION_ZERO)

        def product_with(weight: Array, bias: Array | None) -> str:
            evened_weight = weight * evening
            column_scale = np.abs(evened_weight).max(axis=1) / _LARGEST_WEIGHT + _float(_TINY**2)
            weight_levels = np.rint(evened_weight / column_scale[:, None]).astype(np.int8).T
            product = self.node(
                "MatMulIntegerToFloat", levels, weight_levels, _float(1), column_scale, _ACTIVATION_ZERO
            )
            return self.node("Add", self.node("Mul", product, row_scale), weight @ mean + (0 if bias is None else bias))

        return [product_with(*linear) for linear in maps]

    def save(self) -> None:
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_ORT_DOMAIN, 1)]
        self._path.write_bytes(
            helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION).SerializeToString()
        )


def _float(value: float) -> Array:
    return np.array(value, np.float32)


def _element_type(dtype: type[np.generic]) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
