"""Chooses between the GPU and the CPU, by trying the GPU."""

import ctypes
import io
import logging
import os
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from korrektur.errors import KorrekturError, first_line

if TYPE_CHECKING:
    from korrektur.settings import Settings

logger = logging.getLogger(__name__)

CPU_PROVIDER = "CPUExecutionProvider"
CUDA_PROVIDER = "CUDAExecutionProvider"
_DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
_CUDA_BATCH_FACTOR = 8
LOG_FATAL_ONLY = 4  # every error is raised too, or shows in what a session says of itself
_CUDA_NEEDS = {
    "12": "an NVIDIA driver from 525 on and a GPU from Pascal on (before Turing, also `nvidia-cudnn-cu12<9.11`)",
    "13": "an NVIDIA driver from 580 on and a GPU from Turing on (older ones need `onnxruntime-gpu==1.26.*`)",
}
# One node for cuBLAS, and one for cuDNN and ONNX Runtime's own kernels.
_TRIAL_GRAPH = (
    '<ir_version: 9, opset_import: ["" : 20]> trial (float[2, 2] x) => (float[1, 1] z)'
    "{ y = MatMul(x, x) z = ReduceLogSumExp(y) }"
)

_failed_checks: list[str] = []


class Device(NamedTuple):
    name: Literal["cpu", "cuda"]
    threads: int = 0  # 0 is one for each physical core

    @property
    def takes_int8(self) -> bool:
        """CUDA has no kernels for these int8 products, and would send each one to the CPU."""
        return self.name == "cpu"

    @property
    def batch_factor(self) -> int:
        return _CUDA_BATCH_FACTOR if self.name == "cuda" else 1

    @property
    def runs_at_once(self) -> int:
        """A sentence is too small to keep all cores busy. A second run is one more thread, so a cap rules it out."""
        return 2 if self.name == "cpu" and not self.threads else 1

    @property
    def providers(self) -> list[Any]:
        # TF32 rounds products to ten bits, which would make the GPU's findings differ from the CPU's.
        return [(CUDA_PROVIDER, {"use_tf32": 0}), CPU_PROVIDER] if self.name == "cuda" else [CPU_PROVIDER]


def choose_device(settings: "Settings") -> Device:
    if settings.device == "cpu":
        return Device("cpu", settings.threads)
    if not (obstacle := cuda_obstacle() or next(iter(_failed_checks), "")):
        return Device("cuda", settings.threads)
    if settings.device == "cuda":
        raise KorrekturError(f"the setting `device` is cuda, but {obstacle}. Mend that, or set it to auto or cpu.")
    _announce_fallback(obstacle)
    return Device("cpu", settings.threads)


def is_thorough(settings: "Settings") -> bool:
    return choose_device(settings).name == "cuda" if settings.thorough is None else settings.thorough


def give_up_cuda(fault: str) -> None:
    """For the rest of the process. The models that are on the GPU have passed their checks, and stay."""
    _failed_checks.append(fault)


def import_runtime() -> ModuleType:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(LOG_FATAL_ONLY)
    runtime: ModuleType = onnxruntime
    return runtime


@cache
def cuda_obstacle() -> str | None:
    """Why models cannot run on CUDA here, if they cannot."""
    try:
        driver = ctypes.CDLL(_DRIVER)  # first, so that a check that the cache answers need not import the runtime
    except OSError:
        return "no NVIDIA driver was found"
    runtime = import_runtime()
    if CUDA_PROVIDER not in runtime.get_available_providers():
        return "this build of ONNX Runtime has no CUDA; onnxruntime-gpu has, for x86-64 Linux and Windows"
    if status := driver.cuInit(0):
        return f"the NVIDIA driver finds no usable GPU (CUDA error {status})"
    return _trial_failure(runtime)


@cache
def cuda_setup() -> str:
    """The GPU and the software that its results depend on, where there is no `cuda_obstacle`."""
    driver, runtime = ctypes.CDLL(_DRIVER), import_runtime()
    gpu, version, name = ctypes.c_int(), ctypes.c_int(), ctypes.create_string_buffer(256)
    driver.cuDriverGetVersion(ctypes.byref(version))
    driver.cuDeviceGet(ctypes.byref(gpu), 0)
    driver.cuDeviceGetName(name, len(name), gpu)
    major, minor = divmod(version.value // 10, 100)
    return (
        f"{name.value.decode(errors='replace')}, a driver for CUDA {major}.{minor}, "
        f"ONNX Runtime {runtime.__version__} for CUDA {runtime.cuda_version}"
    )


def _advice(runtime: ModuleType) -> str:
    major = runtime.cuda_version.partition(".")[0]
    needs = _CUDA_NEEDS.get(major, "a recent NVIDIA driver")
    return f"this ONNX Runtime is for CUDA {major}, which Korrektur's `cuda` extra installs, and which needs {needs}"


def _trial_failure(runtime: ModuleType) -> str | None:
    """ONNX Runtime lists CUDA whether it works or not, and falls back to the CPU in silence."""
    import numpy as np
    from onnx import parser

    graph = parser.parse_model(_TRIAL_GRAPH)
    try:
        # Both of these print their failures to standard output.
        with redirect_stdout(io.StringIO()):
            runtime.preload_dlls()
            session = runtime.InferenceSession(
                graph.SerializeToString(), providers=Device("cuda").providers, enable_fallback=0
            )
        if CUDA_PROVIDER not in session.get_providers():
            return f"CUDA's libraries did not load: {_advice(runtime)}"
        session.run(None, {"x": np.ones((2, 2), np.float32)})
    except Exception as error:  # ONNX Runtime's errors have no common base
        cause = first_line(error)
        return f"CUDA failed ({cause}): {_advice(runtime)}"
    return None


@cache
def _announce_fallback(obstacle: str) -> None:
    """A warning the first time for each cause, so that a computer with no GPU is not told at every run."""
    from korrektur.files import cache_folder

    told = cache_folder() / "no-gpu.txt"
    level = logging.WARNING
    with suppress(OSError):
        if told.is_file() and told.read_bytes() == obstacle.encode():
            level = logging.INFO
        else:
            told.parent.mkdir(parents=True, exist_ok=True)
            told.write_bytes(obstacle.encode())
    logger.log(level, "Using the CPU, not CUDA: %s.", obstacle)
