"""Compares Korrektur's graphs with PyTorch on a GPU, for parity and speed, and prints a report in Markdown.

It needs a checkout, NumPy, ONNX, ONNX Runtime and torch. It downloads nothing, since its models are random.
The exit status is 1 if a model differs or fails, and 2 if there is no GPU to use.
"""

import argparse
import platform
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "server"))

from gpu_models import MODELS, SIZES, TOKENS

from korrektur.errors import first_line
from korrektur.runtime.devices import CUDA_PROVIDER, Device, cuda_obstacle, cuda_setup, import_runtime

TOLERANCE = 1e-3  # in a logit, a log probability or a probability
CPU_BATCH = 16
COLUMNS = ["Model", "Parity", "Difference", "One sentence, ms", "In PyTorch", "Sentences a second", "In PyTorch"]


def difference(results):
    """The largest. It is infinite where shapes differ, and NaN if any value is."""
    return np.max(
        [
            np.abs(np.subtract(ours, theirs, dtype=np.float64)).max(initial=0) if ours.shape == theirs.shape else np.inf
            for ours, theirs in results
        ]
    )


def seconds(run, budget):
    """The median, after a run to warm up. A run ends with its result on the host, so the GPU has finished."""
    run()
    times = []
    while not times or sum(times) < budget:
        started = time.perf_counter()
        run()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure(model, folder, device, batch, budget):
    """The cells of its row, from the verdict on."""
    model.write(folder)
    if model.open(folder, device) != CUDA_PROVIDER and device.name == "cuda":
        raise RuntimeError("ONNX Runtime put it on the CPU")
    largest = difference(model.results())
    model.reference.move_to(device.name)
    alone = [f"{1000 * seconds(run, budget):.2f}" for run in model.runs(1)]
    in_bulk = [f"{batch / seconds(run, budget):,.1f}" for run in model.runs(batch)]
    return ["ok" if largest <= TOLERANCE else "DIFFERS", f"{largest:.1e}", *alone, *in_bulk]


def print_row(cells):
    print("|", " | ".join([*cells, *(len(COLUMNS) - len(cells)) * [""]]), "|", flush=True)


@torch.inference_mode()
def report(device, size, budget):
    """Whether every model agreed."""
    batch, started, faults = CPU_BATCH * device.batch_factor, time.perf_counter(), []
    setup = cuda_setup() if device.name == "cuda" else f"The CPU, ONNX Runtime {import_runtime().__version__}"
    print(f"{setup}, PyTorch {torch.__version__}, Python {platform.python_version()}, {platform.platform()}.\n")
    print(
        f"The models are random, {size.width} wide and {size.layers} layers deep, in float32. A sentence has {TOKENS} "
        f"tokens, and a batch has {batch} sentences. The difference is the largest in any output from PyTorch's on "
        f"the CPU, and up to {TOLERANCE} passes.\n"
    )
    print_row(COLUMNS)
    print_row(len(COLUMNS) * ["---"])
    for name, new_model in MODELS.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                cells = measure(new_model(size), Path(folder), device, batch, budget)
            except Exception as error:  # ONNX Runtime's errors have no common base
                cells = ["FAILS"]
                faults.append(f"{name} fails: `{type(error).__name__}: {first_line(error)}`")
        if cells[0] == "DIFFERS":
            faults.append(f"{name} differs from PyTorch.")
        print_row([name, *cells])
    for line in [*(faults or ["Every model agrees with PyTorch."]), f"It took {time.perf_counter() - started:.0f} s."]:
        print(f"\n{line}")
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--size", choices=list(SIZES), default="small")
    parser.add_argument("--seconds", type=float, default=2, help="for each timing (default: %(default)s)")
    options = parser.parse_args()
    if options.device == "cuda":
        torch_obstacle = None if torch.cuda.is_available() else f"PyTorch {torch.__version__} finds no GPU"
        if obstacle := cuda_obstacle() or torch_obstacle:
            parser.exit(2, f"CUDA cannot be used: {obstacle}. Mend that, or pass --device cpu.\n")
    return 0 if report(Device(options.device), SIZES[options.size], options.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
