"""Multiplies by frozen weights in eight bits, forwards and backwards, on a processor with AVX2."""

from typing import Any

import torch
from torch import Tensor

_LARGEST = 127
_LARGEST_WITHOUT_VNNI = 63  # there, two products are added in 16 bits, which larger weights would overflow
_ZERO = 128
_ROUNDING_ZERO = torch.tensor(_ZERO + 0.5)  # a cast rounds down, and is quicker by way of int16
_TINY = 1e-20


def is_int8_fastest(device: torch.device, dtype: torch.dtype) -> bool:
    # bfloat16 in hardware is as quick, with less noise.
    return device.type == "cpu" and dtype == torch.float32 and torch.cpu._is_avx2_supported()


class _Matrix:
    """Each of its outputs has a scale of its own, and so has each row that it multiplies."""

    def __init__(self, weight: Tensor) -> None:
        largest = _LARGEST if torch.cpu._is_vnni_supported() else _LARGEST_WITHOUT_VNNI
        self._scales = weight.abs().amax(1) / largest + _TINY
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        levels = (weight / self._scales[:, None]).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(levels, None)

    def product(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The product, and what each of its rows must still be multiplied by."""
        scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)) / _LARGEST + _TINY
        levels = torch.addcmul(_ROUNDING_ZERO, rows, scales.reciprocal()).to(torch.int16).to(torch.uint8)
        arguments = (levels, 1.0, _ZERO, self._packed, self._scales, self._zeros, None, 1.0, 0, torch.float32)
        return torch.ops.onednn.qlinear_pointwise(*arguments, "none", [], ""), scales


class Int8Linear:
    """Centres and evens out the channels as `runtime/graphs.py` does, by their `mean` and `spread` on typical text."""

    def __init__(self, weight: Tensor, bias: Tensor, mean: Tensor, spread: Tensor) -> None:
        evening = (torch.maximum(spread, spread.median()) / (weight.abs().amax(0) + _TINY)).sqrt() + _TINY
        self._factor, self._offset = 1 / evening, -mean / evening
        self._bias = weight @ mean + bias
        self._forwards, self._backwards = _Matrix(weight * evening), _Matrix(weight.t())

    def __call__(self, rows: Tensor) -> Tensor:
        result: Tensor = _Product.apply(rows, self)  # type: ignore[no-untyped-call]
        return result

    def forward(self, rows: Tensor) -> Tensor:
        product, scales = self._forwards.product(torch.addcmul(self._offset, rows, self._factor))
        return torch.addcmul(self._bias, product, scales, out=product)

    def backward(self, gradients: Tensor) -> Tensor:
        product, scales = self._backwards.product(gradients)
        return product.mul_(scales)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, linear: Int8Linear) -> Tensor:
        context.linear = linear
        return linear.forward(rows)

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, None]:
        return context.linear.backward(gradients), None
