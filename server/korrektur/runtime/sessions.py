"""Opens ONNX Runtime sessions."""

import os
from pathlib import Path
from typing import Any

PROVIDER = "CPUExecutionProvider"
_LOG_ERRORS_ONLY = 3


def open_session(graph: Path, threads: int) -> Any:
    """With `threads` 0, ONNX Runtime uses one for each physical core."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = _LOG_ERRORS_ONLY
    # Spinning workers burn CPU after every keystroke.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(graph), options, providers=[PROVIDER])
