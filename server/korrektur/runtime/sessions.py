"""Runs ONNX graphs on a device."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from korrektur.errors import KorrekturError
from korrektur.runtime.devices import CUDA_PROVIDER, LOG_FATAL_ONLY, Device, import_runtime

_DTYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(int64)": np.int64}
# ONNX Runtime's arena, CUDA, cuBLAS and cuDNN, and the C++ heap each say it in their own way.
_OUT_OF_MEMORY = re.compile(
    "failed to allocate|available memory of|out of memory|alloc(ation)?_failed|bad.alloc", re.IGNORECASE
)


class OutOfMemoryError(KorrekturError):
    pass


@cache
def _share_arena() -> None:
    """With an arena each, every graph would keep the memory of its own largest run."""
    runtime = import_runtime()
    memory = runtime.OrtMemoryInfo("Cpu", runtime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, runtime.OrtMemType.DEFAULT)
    runtime.create_and_register_allocator(memory, runtime.OrtArenaCfg({}))


class Session:
    def __init__(self, graph: Path, device: Device) -> None:
        runtime = import_runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = device.threads
        options.log_severity_level = LOG_FATAL_ONLY
        # Spinning workers burn CPU after every keystroke, and take it from a run beside theirs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it would keep a plan for each shape that it has seen
        if device.name == "cpu":
            # The graphs are fused as they are built, and this halves the time to load them.
            options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
            _share_arena()
            options.add_session_config_entry("session.use_env_allocators", "1")
        self._device = device.name
        with self._naming_memory_errors():
            self._session = runtime.InferenceSession(str(graph), options, providers=device.providers, enable_fallback=0)
        self.provider: str = self._session.get_providers()[0]
        self._memory = "cuda" if self.provider == CUDA_PROVIDER else "cpu"
        self.inputs = {given.name: (given.shape, _DTYPES[given.type]) for given in self._session.get_inputs()}

    def run(self, inputs: Mapping[str, Any], outputs: Sequence[str]) -> list[Any]:
        """With no `outputs` named, it gives them all."""
        with self._naming_memory_errors():
            return list(self._session.run(outputs, inputs))

    def run_on_device(self, inputs: Mapping[str, Any], fetched: Sequence[str], kept: Sequence[str]) -> list[Any]:
        """Arrays for the `fetched` outputs, then handles for those `kept` on the device, to give as later inputs."""
        # A bound output keeps its first shape, so each run binds afresh.
        binding = self._session.io_binding()
        with self._naming_memory_errors():
            for name, value in inputs.items():
                (binding.bind_cpu_input if isinstance(value, np.ndarray) else binding.bind_ortvalue_input)(name, value)
            for name in (*fetched, *kept):
                binding.bind_output(name, "cpu" if name in fetched else self._memory)
            binding.synchronize_inputs()
            self._session.run_with_iobinding(binding)
            binding.synchronize_outputs()
        values = binding.get_outputs()
        return [value.numpy().copy() for value in values[: len(fetched)]] + list(values[len(fetched) :])

    @contextmanager
    def _naming_memory_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no common base
            if not isinstance(error, MemoryError) and not _OUT_OF_MEMORY.search(str(error)):
                raise
            advice = "the GPU's memory; set `device` to cpu" if self._device == "cuda" else "memory"
            raise OutOfMemoryError(f"the model is too big for {advice}") from error
