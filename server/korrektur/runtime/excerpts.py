"""Cuts a safetensors file down to some rows of one table, and reads little more of it than it keeps."""

import hashlib
import json
import struct
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from safetensors import safe_open

from korrektur.edits import Span
from korrektur.errors import KorrekturError

Read = Callable[[Span], bytes]

_ROWS = "pieces"
_HEADER_LENGTH = struct.Struct("<Q")
_LONGEST_HEADER = 1_000_000
_LONGEST_GAP = 25_000  # in bytes: the kept rows are scattered, and a request costs more than so short a gap
_LONGEST_READ = 2_000_000
_READS_AT_ONCE = 16
_READS_AHEAD = 48


def kept_rows(own_weights: Path) -> list[int]:
    """The rows of its base's embeddings that a model uses, in order. There are none if it uses all."""
    with safe_open(own_weights, "numpy") as file:
        return file.get_tensor(_ROWS).tolist() if _ROWS in list(file.keys()) else []


def digest_of_rows(rows: Sequence[int]) -> str:
    return hashlib.sha256(struct.pack(f"<{len(rows)}I", *rows)).hexdigest()[:16]


class Excerpter:
    """The excerpt is a safetensors file too, and the same to the byte wherever it is made."""

    def __init__(self, read: Read, size: int, table: str, rows: Sequence[int]) -> None:
        self._read = read
        try:
            (length,) = _HEADER_LENGTH.unpack(read(Span(0, _HEADER_LENGTH.size)))
            if not 0 < length <= min(_LONGEST_HEADER, size - _HEADER_LENGTH.size):
                raise ValueError
            data = Span(_HEADER_LENGTH.size + length, size)
            self._header, kept = _layout(read(Span(_HEADER_LENGTH.size, data.start)), data, table, rows)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise KorrekturError("the file has the wrong header") from error
        self._reads = _grouped(kept)

    @property
    def bytes_to_read(self) -> int:
        return sum(spans[-1].end - spans[0].start for spans in self._reads)

    def parts(self) -> Iterator[tuple[bytes, int]]:
        """Each in turn, with the number of bytes that were read for it."""
        yield self._header, 0
        readers, ahead = ThreadPoolExecutor(_READS_AT_ONCE), deque[Future[tuple[bytes, int]]]()
        try:
            for spans in self._reads:
                ahead.append(readers.submit(self._part, spans))
                if len(ahead) > _READS_AHEAD:
                    yield ahead.popleft().result()
            yield from (it.result() for it in ahead)
        finally:
            readers.shutdown(wait=False, cancel_futures=True)

    def _part(self, spans: Sequence[Span]) -> tuple[bytes, int]:
        content = self._read(Span(first := spans[0].start, spans[-1].end))
        return b"".join(content[start - first : end - first] for start, end in spans), len(content)


def _layout(header: bytes, data: Span, table: str, rows: Sequence[int]) -> tuple[bytes, list[Span]]:
    """The excerpt's header, and the spans of the file that follow it."""
    tensors = {name: it for name, it in json.loads(header).items() if name != "__metadata__"}
    count, *width = tensors[table]["shape"]
    kept: list[Span] = []
    written, end = 0, data.start
    for name, tensor in sorted(tensors.items(), key=lambda it: it[1]["data_offsets"]):
        previous_end, (start, end) = end, (data.start + int(it) for it in tensor["data_offsets"])
        if not previous_end <= start <= end <= data.end:
            raise ValueError
        spans = [Span(at, min(at + _LONGEST_READ, end)) for at in range(start, end, _LONGEST_READ)]
        if name == table:
            if rows[-1] >= count:
                raise ValueError
            row_size, tensor["shape"] = (end - start) // int(count), [len(rows), *width]
            spans = [Span(start + row * row_size, start + (row + 1) * row_size) for row in rows]
        tensor["data_offsets"] = [written, written := written + sum(it.end - it.start for it in spans)]
        kept += spans
    text = json.dumps(tensors, sort_keys=True, separators=(",", ":")).encode()
    text += b" " * (-len(text) % _HEADER_LENGTH.size)
    return _HEADER_LENGTH.pack(len(text)) + text, kept


def _grouped(spans: Sequence[Span]) -> list[list[Span]]:
    groups: list[list[Span]] = []
    for span in spans:
        is_near = groups and span.start - groups[-1][-1].end <= _LONGEST_GAP
        if is_near and span.end - groups[-1][0].start <= _LONGEST_READ:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups
