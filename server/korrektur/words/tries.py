"""Opens marisa's tries. Its own `mmap` and `load` cannot open a path outside ASCII on Windows."""

import mmap
from pathlib import Path
from typing import Any

import marisa_trie


class _MappedTrie(marisa_trie.Trie):  # type: ignore[misc]
    memory: mmap.mmap


class _MappedBytesTrie(marisa_trie.BytesTrie):  # type: ignore[misc]
    memory: mmap.mmap


def open_trie(path: Path, *, has_values: bool = False) -> Any:
    """A memory-mapped `marisa_trie.Trie`, or with `has_values` a `BytesTrie`."""
    trie = _MappedBytesTrie() if has_values else _MappedTrie()
    with path.open("rb") as file:
        trie.memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)  # `map` keeps no reference to it
    return trie.map(trie.memory)
