"""CUDA must have a kernel for every node. ONNX Runtime runs any other on the CPU in silence, with a copy each way."""

import numpy as np
import onnx
from onnx import TensorProto, parser

from korrektur.runtime import devices
from korrektur.runtime.graphs import Graph

FLOATS = {"FLOAT", "DOUBLE"}
NUMBERS = FLOATS | {"INT64"}
ALL = NUMBERS | {"BOOL"}

# For each operator that we use and the version of its schema, those of these four types that its data may have.
# The source is `get_all_opkernel_def()` in onnxruntime-gpu 1.26.0 (CUDA 12) and 1.32.0 (CUDA 13), which agree on
# these. Look a new operator up in ONNX Runtime's docs/OperatorKernels.md, at both versions.
CUDA_KERNELS = {
    ("Add", 14): NUMBERS,
    ("Clip", 13): NUMBERS,
    ("Compress", 11): ALL,
    ("Concat", 13): ALL,
    ("Expand", 13): ALL,
    ("Flatten", 13): ALL,
    ("Gather", 13): ALL,
    ("GatherElements", 13): ALL,
    ("Gelu", 20): FLOATS,
    ("Greater", 13): NUMBERS,
    ("Identity", 19): ALL,
    ("LayerNormalization", 17): FLOATS,
    ("Less", 13): NUMBERS,
    ("LogSoftmax", 13): FLOATS,
    ("MatMul", 13): FLOATS,
    ("Mul", 14): NUMBERS,
    ("MultiHeadAttention", 1): {"FLOAT"},
    ("Neg", 13): NUMBERS,
    ("Or", 7): {"BOOL"},
    ("ReduceLogSumExp", 18): FLOATS,
    ("ReduceSum", 13): NUMBERS,
    ("Relu", 14): FLOATS,
    ("Reshape", 19): ALL,
    ("SimplifiedLayerNormalization", 1): FLOATS,
    ("Slice", 13): ALL,
    ("Softmax", 13): FLOATS,
    ("Split", 18): ALL,
    ("Squeeze", 13): ALL,
    ("Sub", 14): NUMBERS,
    ("Sum", 13): FLOATS,
    ("Tanh", 13): FLOATS,
    ("TopK", 11): NUMBERS,
    ("Transpose", 13): ALL,
    ("Unsqueeze", 13): ALL,
    ("Where", 16): NUMBERS,
}


def element_types(model):
    """Of each value. ONNX cannot infer those of ONNX Runtime's own operators, which keep their first input's."""
    (plain := onnx.ModelProto()).CopyFrom(model)
    for node in plain.graph.node:
        if not onnx.defs.has(node.op_type):
            node.CopyFrom(onnx.helper.make_node("Identity", node.input[:1], node.output))
    graph = onnx.shape_inference.infer_shapes(plain).graph
    types = {it.name: it.type.tensor_type.elem_type for it in (*graph.input, *graph.value_info, *graph.output)}
    return types | {it.name: it.data_type for it in graph.initializer}


def kernels_needed(model):
    """Triples of an operator, its version and a type."""
    types = element_types(model)
    (opset,) = (it.version for it in model.opset_import if not it.domain)
    return {
        (
            node.op_type,
            onnx.defs.get_schema(node.op_type, opset).since_version if onnx.defs.has(node.op_type) else 1,
            TensorProto.DataType.Name(types[node.input[1 if node.op_type == "Where" else 0]]),
        )
        for node in model.graph.node
    }


def missing(needed):
    return {
        (name, version, kind) for name, version, kind in needed if kind not in CUDA_KERNELS.get((name, version), ())
    }


def test_every_node_of_every_model_has_a_kernel(gpu_benchmark, tmp_path):
    used = set()
    for number, (name, new_model) in enumerate(gpu_benchmark.MODELS.items()):
        (folder := tmp_path / str(number)).mkdir()
        new_model(gpu_benchmark.SIZES["tiny"]).write(folder)
        for path in folder.glob("*.onnx"):
            needed = kernels_needed(onnx.load(path))
            assert not missing(needed), f"{name}, {path.name}"
            used |= {it[:2] for it in needed}
    assert used == set(CUDA_KERNELS)


def test_the_trial_of_a_gpu_runs_wholly_on_it():
    assert not missing(kernels_needed(parser.parse_model(devices._TRIAL_GRAPH)))


def test_a_type_or_an_operator_without_a_kernel_is_found(tmp_path):
    graph, ones = Graph(tmp_path / "model.onnx"), np.ones(4, np.float32)
    counts = graph.input("counts", np.int64, [4, 4])
    graph.output("squared", graph.node("MatMul", counts, counts), np.int64)
    (product,) = graph.int8_linears(graph.input("rows", np.float32, [4, 4]), [(np.diag(ones), None)], ones, ones)
    graph.output("product", product)
    graph.save()
    found = missing(kernels_needed(onnx.load(tmp_path / "model.onnx")))
    assert found >= {("MatMul", 13, "INT64"), ("MatMulIntegerToFloat", 1, "UINT8")}
