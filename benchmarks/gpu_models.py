"""Every network that runs on a GPU, small and random, as Korrektur's graphs and in torch. `gpu.py` compares them."""

from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import gpu_references as references
import numpy as np

from korrektur.correctors.seq2seq.network import DecoderState, Network
from korrektur.correctors.seq2seq.nort5 import NorT5
from korrektur.correctors.seq2seq.t5 import T5
from korrektur.correctors.seq2seq.transformer import write_network
from korrektur.correctors.tagger.graph import TaggerGraph
from korrektur.encoder.base_model import HEAD_SIZE
from korrektur.greco.scorers.builtin_graphs import JudgeGraph, ReaderGraph
from korrektur.greco.scorers.deberta_graph import DebertaGraph
from korrektur.runtime.sessions import Session

TOKENS = 32  # in a sentence that is timed
_GRAPH_FILE = "model.onnx"


class Size(NamedTuple):
    width: int
    layers: int
    vocabulary: int  # the most that any model gets

    def up_to(self, vocabulary):
        return self._replace(vocabulary=min(vocabulary, self.vocabulary))


SIZES = {"tiny": Size(128, 2, 400), "small": Size(512, 6, 64_000)}


def _unwatched(_):
    pass


class SingleGraph:
    """`write` builds the graph from a path and weights, and `inputs` gives a batch's arrays."""

    def __init__(self, reference, write, inputs):
        self.reference, self._write, self._inputs = reference, write, partial(inputs, reference)

    def write(self, folder):
        self._outputs = list(self.reference.run(self._batch(1, 3)))
        weights = self.reference.arrays() | {"subwords": np.empty((0, self.reference.width))}
        self._write(folder / _GRAPH_FILE, weights)

    def open(self, folder, device):
        self._session = Session(folder / _GRAPH_FILE, device)
        return self._session.provider

    def results(self):
        """Pairs of our array and torch's."""
        for batch in (self._batch(1, 3), self._batch(3, 37), self._batch(2, 200)):
            yield from zip(self._session.run(batch, self._outputs), self.reference.run(batch).values(), strict=True)

    def runs(self, sentences):
        """The same work for us and for torch, from arrays to arrays."""
        batch = self._batch(sentences, TOKENS)
        return partial(self._session.run, batch, self._outputs), partial(self.reference.run, batch)

    def _batch(self, sentences, tokens):
        return self._inputs(np.random.default_rng(1), sentences, tokens)


def _tagger_inputs(reference, random, sentences, tokens):
    """Each subword is a word."""
    places = np.arange(sentences * tokens).reshape(sentences, tokens)
    return {
        "embeddings": random.standard_normal((sentences, tokens, reference.width), np.float32),
        "word_ends": np.stack(2 * [places[:, 1:-1].ravel()], axis=1),
        "gap_sides": np.stack([places[:, :-1].ravel(), places[:, 1:].ravel()], axis=1),
    }


def _reader_inputs(reference, random, sentences, tokens):
    marks = random.integers(references.MARKS, size=(sentences, tokens))
    return _tagger_inputs(reference, random, sentences, tokens) | {"marks": marks}


def _judge_inputs(_, random, sentences, tokens):
    slots, width = 2 * sentences * tokens, 1 + 2 * references.FEATURES
    return {
        "own": random.standard_normal((slots, width), np.float32),
        "sources": random.standard_normal((slots, 7, width), np.float32),
        "roles": random.integers(references.ROLES, size=slots),
    }


def _deberta_inputs(reference, random, sentences, tokens):
    positions, distances = np.arange(tokens), 2 * reference.buckets
    columns = np.clip(positions[:, None] - positions + reference.buckets, 0, distances - 1)
    return {
        "embeddings": random.standard_normal((sentences, tokens, reference.width), np.float32),
        "by_query": distances * positions[:, None] + columns,
        "by_key": distances * positions + columns,
    }


class Rewriter:
    """It has the methods of `SingleGraph`."""

    def __init__(self, reference, graph):
        self.reference, self._graph = reference, partial(graph, reference.config)

    def write(self, folder):
        self.reference.start([[0]])
        self.reference.read([[0]])
        write_network(self._graph, self.reference.arrays(), folder, _unwatched, int8=False)

    def open(self, folder, device):
        self._network = Network(folder, device)
        return self._network.provider

    def results(self):
        """As in guided decoding and beam search, rows are padded, moved, repeated and dropped, and drafts are cut.

        Torch reads each row alone and whole. Near ties may fall either way, so an id is judged by its score.
        """
        sources, targets = [self._ids(1, length)[0] for length in (5, 150, 37)], self._ids(3, 20)
        expected = []
        for source, target in zip(sources, targets, strict=True):
            self.reference.start([source])
            expected.append(self.reference.read([target])[0].cpu().numpy())
        state, rows = DecoderState(self._network, sources), [(origin, 0) for origin in range(3)]
        for length, kept, counts in (
            (6, [2, 0, 1, 0], [6, 1, 3, 4]),
            (1, [0, 1, 2, 3], 4 * [1]),
            (9, [2], [2]),
            (1, [0], [1]),
        ):
            ids, scores = state.read([targets[origin][at : at + length] for origin, at in rows], best=4)
            wanted = np.stack([expected[origin][at : at + length] for origin, at in rows])
            yield scores, -np.sort(-wanted)[..., :4]
            yield scores, np.take_along_axis(wanted, ids, -1)
            state.keep(kept, counts)
            rows = [(rows[row][0], rows[row][1] + count) for row, count in zip(kept, counts, strict=True)]

    def runs(self, sentences):
        """Each says as many tokens as it read, one at a time."""
        sources = self._ids(sentences, TOKENS)

        def ours():
            state, said = DecoderState(self._network, sources), sentences * [[0]]
            for _ in range(TOKENS):
                said = state.read(said)[0][..., 0].tolist()
                state.keep(range(sentences), sentences * [1])

        def theirs():
            self.reference.start(sources)
            said = sentences * [[0]]
            for _ in range(TOKENS):
                said = self.reference.read(said).argmax(-1).tolist()

        return ours, theirs

    def _ids(self, rows, length):
        return np.random.default_rng(length).integers(self.reference.vocabulary, size=(rows, length)).tolist()


def _tagger(size, keep_logit):
    def write(path, weights):
        TaggerGraph(path, weights, int8=False).write(0, weights["vocabulary"], references.PICKING_LABELS, _unwatched)

    return SingleGraph(references.Tagger(size.up_to(8000), keep_logit), write, _tagger_inputs)


def _reader(size):
    def write(path, weights):
        ReaderGraph(path, weights, int8=False).write(_unwatched)

    return SingleGraph(references.Reader(size), write, _reader_inputs)


def _judge(size):
    def write(path, weights):
        JudgeGraph(path, weights, int8=False).write()

    return SingleGraph(references.Judge(size), write, _judge_inputs)


# Namespaces stand for the configurations, whose classes need pydantic.
def _deberta(size):
    def write(path, weights):
        shape = {"num_attention_heads": size.width // HEAD_SIZE, "num_hidden_layers": size.layers}
        DebertaGraph(path, weights, int8=False).write(SimpleNamespace(**shape, layer_norm_eps=1e-5), _unwatched)

    return SingleGraph(references.Deberta(size), write, _deberta_inputs)


def _t5(size, vocabulary, *, is_gated):
    config = SimpleNamespace(
        d_model=size.width,
        d_kv=HEAD_SIZE,
        num_heads=size.width // HEAD_SIZE,
        num_layers=size.layers,
        num_decoder_layers=size.layers,
        relative_attention_num_buckets=32,
        relative_attention_max_distance=128,
        layer_norm_epsilon=1e-6,
        feed_forward_proj="gated-gelu" if is_gated else "relu",
        scale_decoder_outputs=not is_gated,
    )
    return Rewriter(references.T5(size.up_to(vocabulary), config), T5)


def _nort5(size):
    config = SimpleNamespace(
        hidden_size=size.width,
        intermediate_size=8 * size.width // 3,
        num_hidden_layers=size.layers,
        num_attention_heads=size.width // HEAD_SIZE,
        position_bucket_size=32,
        max_position_embeddings=512,
        layer_norm_eps=1e-7,
    )
    return Rewriter(references.NorT5(size.up_to(50_000), config), NorT5)


MODELS = {
    "Tagger": partial(_tagger, keep_logit=2.0),
    "Tagger, on correct text": partial(_tagger, keep_logit=20.0),  # it picks no word, so some tensors are empty
    "Built-in scorer's reader": _reader,
    "Built-in scorer's judge": _judge,
    "Installed scorer": _deberta,
    "T5": partial(_t5, vocabulary=32_128, is_gated=False),
    "mT5": partial(_t5, vocabulary=250_112, is_gated=True),
    "ByT5": partial(_t5, vocabulary=384, is_gated=True),
    "NorT5": _nort5,
}
