"""How near each network comes to the limit that its matrix products set on this CPU: arithmetic.py BOOK LANGUAGE

ONNX Runtime's profile gives the shape of each product. The limit is the time that they would take at the
rate of one large product of their type, on all cores. Fused attention is not counted.
"""

import json
import math
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np
import onnxruntime
from model_speeds import sentences_in, workload

from korrektur.runtime.devices import choose_device
from korrektur.runtime.graphs import Graph
from korrektur.runtime.manifests import builtin_manifests
from korrektur.runtime.sessions import Session
from korrektur.settings import Settings

SETTINGS = Settings(device="cpu")
SENTENCES = 256
PRODUCTS = {"MatMul": "float32", "MatMulIntegerToFloat": "int8"}
ROWS, INPUTS, OUTPUTS = 2048, 768, 3072


def best_rate(precision, folder):
    """Operations a second, in the quickest of many runs."""
    random, graph = np.random.default_rng(0), Graph(path := folder / f"{precision}.onnx")
    weight = random.integers(-64, 64, (INPUTS, OUTPUTS))
    if precision == "int8":
        levels, one = random.integers(0, 255, (ROWS, INPUTS), np.uint8), np.array(1, np.float32)
        product = graph.node("MatMulIntegerToFloat", levels, weight.astype(np.int8), one, one)
    else:
        product = graph.node("MatMul", random.random((ROWS, INPUTS), np.float32), weight.astype(np.float32))
    graph.output("product", product)
    graph.save()
    session = Session(path, choose_device(SETTINGS))
    return 2 * ROWS * INPUTS * OUTPUTS / min(seconds_for(lambda: session.run({}, [])) for _ in range(30))


def seconds_for(run):
    started = time.perf_counter()
    run()
    return time.perf_counter() - started


def loaded(manifest, sentences):
    """Gives the work to measure."""
    _, run, inputs = workload(manifest, sentences, SETTINGS)
    return lambda: run(inputs)


def operations(manifest, sentences, folder):
    """By precision. Profiling costs time, so this run is not the timed one."""
    sessions, open_session = [], onnxruntime.InferenceSession

    def profiled(graph, options, **keywords):
        options.enable_profiling, options.profile_file_prefix = True, str(folder / f"{manifest.name}-{len(sessions)}")
        sessions.append(open_session(graph, options, **keywords))
        return sessions[-1]

    with patch.object(onnxruntime, "InferenceSession", profiled):
        loaded(manifest, sentences)()
    counts = Counter()
    for node in (event["args"] for it in sessions for event in json.loads(Path(it.end_profiling()).read_bytes())):
        if precision := PRODUCTS.get(node.get("op_name")):
            (given,), (result,) = (node[side][0].values() for side in ("input_type_shape", "output_type_shape"))
            counts[precision] += 2 * given[-1] * math.prod(result)
    return counts


def report(book, language, folder):
    rates = {precision: best_rate(precision, folder) for precision in PRODUCTS.values()}
    print("Billions of operations a second:", ", ".join(f"{it / 1e9:.0f} in {name}" for name, it in rates.items()))
    sentences = sentences_in(book, language, SENTENCES)
    networks = (it for it in builtin_manifests().values() if it.kind in ("tagger", "scorer", "seq2seq"))
    for manifest in (it for it in networks if it.language == language and not it.commercial):
        limit = sum(count / rates[name] for name, count in operations(manifest, sentences, folder).items())
        seconds = seconds_for(loaded(manifest, sentences))
        print(
            f"{manifest.name}: {len(sentences) / seconds:.1f} sentences a second, "
            f"{limit / seconds:.0%} of the limit of {len(sentences) / limit:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(Path(sys.argv[1]), sys.argv[2], Path(scratch))
