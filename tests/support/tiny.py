"""A tiny random base model, and a hub on loopback that serves it."""

import hashlib
import re
import socket
import threading
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from safetensors.numpy import save
from tokenizers import Tokenizer, models, pre_tokenizers

REVISION = "1" * 40
_WIDTH = 64


def base_files():
    letters = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({letter: index for index, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)

    random = np.random.default_rng(1)
    tensors = {"lm_head.bias": np.zeros(len(letters))}
    for name, rows in (("word", len(letters)), ("position", 514), ("token_type", 1)):
        tensors[f"roberta.embeddings.{name}_embeddings.weight"] = random.normal(size=(rows, _WIDTH))
    maps = {"lm_head.dense": (_WIDTH, _WIDTH)}
    norms = ["roberta.embeddings.LayerNorm", "lm_head.layer_norm"]
    for layer in ("roberta.encoder.layer.0", "roberta.encoder.layer.1"):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            maps[f"{layer}.attention.{name}"] = _WIDTH, _WIDTH
        maps[f"{layer}.intermediate.dense"] = 2 * _WIDTH, _WIDTH
        maps[f"{layer}.output.dense"] = _WIDTH, 2 * _WIDTH
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    for name, shape in maps.items():
        tensors |= {f"{name}.weight": random.normal(0, 0.1, shape), f"{name}.bias": random.normal(0, 0.1, shape[0])}
    for name in norms:
        tensors |= {f"{name}.weight": random.normal(1, 0.1, _WIDTH), f"{name}.bias": random.normal(0, 0.1, _WIDTH)}
    weights = save({name: tensor.astype(np.float32) for name, tensor in tensors.items()})
    return {"model.safetensors": weights, "tokenizer.json": tokenizer.to_str().encode()}


def write_manifest(folder, files):
    def described(name):
        return f'{{ sha256 = "{hashlib.sha256(files[name]).hexdigest()}", size = {len(files[name])} }}'

    folder.mkdir(exist_ok=True)
    (folder / "manifest.toml").write_text(f"""
        format = 1
        kind = "tagger"
        language = "en"
        licence = "MIT"
        passes = 2
        examples = []
        thresholds = {{ default = 0.5 }}
        [base]
        repository = "tests/tiny"
        revision = "{REVISION}"
        licence = "MIT"
        weights = {described("model.safetensors")}
        tokenizer = {described("tokenizer.json")}
    """)
    return folder


def offline_environment(folder):
    """Empty caches, and a hub address where nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return _environment(folder, unused.getsockname()[1])


def _environment(folder, port):
    return {
        "HF_ENDPOINT": f"http://127.0.0.1:{port}",
        "HF_HUB_CACHE": str(folder / "hub"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "NO_PROXY": "127.0.0.1",
    }


class Hub(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(files)  # by name, or by repository and name
        self.downloads = []
        self.requests = 0
        self.repositories = []  # of each request
        self.takes_ranges = True
        self.ranges = []  # each with the request's authorization
        self.content_server = None  # the address that requests for ranges are sent on to
        self.refusals = {"HEAD": [], "GET": []}  # the statuses of the next answers
        self.is_silent = False
        self.halfway = threading.Event()
        self.may_finish = threading.Event()
        self.may_finish.set()
        self.environment = _environment(folder, self.server_port)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.may_finish.set()
        self.shutdown()
        _etag.cache_clear()
        super().server_close()

    def handle_error(self, *_):
        pass  # tests kill their clients on purpose


@lru_cache(4)
def _etag(content):
    return hashlib.sha256(content).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if "/resolve/" not in self.path:
            self.send_error(404)
            return b""
        repository, revision, name = re.fullmatch(r"/(.+)/resolve/(\w+)/(.+)", self.path).groups()
        self.server.requests += 1
        self.server.repositories.append(repository)
        if self.server.is_silent:
            self.server.may_finish.wait()
        if refusals := self.server.refusals[self.command]:
            self.send_error(refusals.pop(0))
            return b""
        content = memoryview(self.server.files.get(f"{repository}/{name}") or self.server.files.get(name, b""))
        asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")) if self.server.takes_ranges else None
        if asked and self.server.content_server:
            self.send_response(302)
            self.send_header("Location", self.server.content_server + self.path)
            self.end_headers()
            return b""
        self.send_response(404 if not content else 206 if asked else 200)
        if not content:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", _etag(content.obj))
        if asked:
            self.server.ranges.append((range(int(asked[1]), int(asked[2]) + 1), self.headers["Authorization"]))
            self.send_header("Content-Range", f"bytes {asked[1]}-{asked[2]}/{len(content)}")
            content = content[int(asked[1]) : int(asked[2]) + 1]
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        self.wfile.write(content[: len(content) // 2])
        if content and self.path.endswith("model.safetensors"):
            self.server.downloads.append(self.path)
            self.server.halfway.set()
            self.server.may_finish.wait()
        self.wfile.write(content[len(content) // 2 :])

    def log_message(self, *_):
        pass
