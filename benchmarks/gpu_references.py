"""Each architecture in plain torch, with random weights, for `gpu.py`. A weight is drawn when it is first used."""

import torch
from torch.nn import functional

from korrektur.correctors.seq2seq.nort5 import nort5_buckets
from korrektur.correctors.seq2seq.t5 import t5_buckets
from korrektur.encoder.base_model import HEAD_SIZE

LABELS, PICKING_LABELS = 40, [2, 3]
FEATURES, ROLES, MARKS = 64, 10, 3


class Reference:
    """Its weights have the names that the graph's builder reads. `size` has a width, layers and a vocabulary."""

    def __init__(self, size):
        self.width, self.layers, self.vocabulary = size
        self.heads = self.width // HEAD_SIZE
        self.device = "cpu"
        self._weights = {}
        self._random = torch.Generator().manual_seed(1)

    def arrays(self):
        return {name: it.cpu().numpy() for name, it in self._weights.items()}

    def move_to(self, device):
        self.device = device
        self._weights = {name: it.to(device) for name, it in self._weights.items()}

    def tensor(self, array):
        return torch.as_tensor(array, device=self.device)

    def run(self, inputs):
        outputs = self.forward(**{name: self.tensor(it) for name, it in inputs.items()})
        return {name: it.cpu().numpy() for name, it in outputs.items()}

    def weight(self, name, *shape, mean=0.0, spread=1.0):
        if name not in self._weights:
            self._weights[name] = mean + spread * torch.randn(shape, generator=self._random)
        return self._weights[name]

    def dense(self, rows, name, outputs=None, *, bias=True, gain=1.0):
        inputs, outputs = rows.shape[-1], outputs or self.width
        weight = self.weight(f"{name}.weight", outputs, inputs, spread=gain * inputs**-0.5)
        return functional.linear(rows, weight, self.weight(f"{name}.bias", outputs, spread=0.1) if bias else None)

    def gain(self, name):
        return self.weight(f"{name}.weight", self.width, mean=1, spread=0.1)

    def norm(self, rows, name, epsilon=1e-5):
        bias = self.weight(f"{name}.bias", self.width, spread=0.1)
        return functional.layer_norm(rows, [self.width], self.gain(name), bias, epsilon)

    def by_head(self, rows):
        return rows.unflatten(-1, (self.heads, HEAD_SIZE)).transpose(-2, -3)

    def attend(self, queries, keys, values, bias=None, scale=None):
        mixed = functional.scaled_dot_product_attention(queries, keys, values, bias, scale=scale)
        return mixed.transpose(1, 2).flatten(2)


class Roberta(Reference):
    def encode(self, embeddings, word_ends, gap_sides):
        rows = embeddings
        for name in (f"layers.{layer}" for layer in range(self.layers)):
            mixed = self.attend(*map(self.by_head, self.dense(rows, f"{name}.attention", 3 * self.width).chunk(3, -1)))
            rows = self.norm(rows + self.dense(mixed, f"{name}.attention_out"), f"{name}.attention_norm")
            expanded = functional.gelu(self.dense(rows, f"{name}.expand", 4 * self.width))
            rows = self.norm(rows + self.dense(expanded, f"{name}.contract"), f"{name}.output_norm")
        return [rows.flatten(0, 1)[pairs].flatten(1) for pairs in (word_ends, gap_sides)]

    def classify(self, rows, name, keep_logit=0.0):
        """The hidden units and the logits. The first label is the one that changes nothing."""
        hidden = functional.gelu(self.dense(rows, f"{name}.dense", 256))
        self.weight(f"{name}.output.bias", LABELS, mean=keep_logit * (torch.arange(LABELS) == 0), spread=0.1)
        return hidden, self.dense(hidden, f"{name}.output", LABELS)


class Tagger(Roberta):
    def __init__(self, size, keep_logit):
        super().__init__(size)
        self._keep_logit = keep_logit

    def forward(self, embeddings, word_ends, gap_sides):
        words, gaps = self.encode(self.norm(embeddings, "embedding_norm"), word_ends, gap_sides)
        word_labels = self.classify(words, "word_labels", self._keep_logit)[1].softmax(1)
        gap_labels = self.classify(gaps, "gap_labels", self._keep_logit)[1].softmax(1)
        return {
            "word_labels": word_labels,
            "gap_labels": gap_labels,
            **self._pick("replacement", words[:, : self.width], word_labels[:, PICKING_LABELS].sum(1)),
            **self._pick("insertion", gaps, gap_labels[:, 1]),
        }

    def _pick(self, name, rows, chances):
        is_wanted = chances > 0.03
        hidden = self.norm(functional.gelu(self.dense(rows[is_wanted], f"{name}.dense")), f"{name}.norm")
        words = self.weight("vocabulary", self.vocabulary, self.width, spread=self.width**-0.5)
        logits = functional.linear(hidden, words, self.weight(f"{name}.bias", self.vocabulary))
        return {f"has_{name}": is_wanted, f"{name}_logits": logits}


class Reader(Roberta):
    def forward(self, embeddings, marks, word_ends, gap_sides):
        # The marks join the rows at the first layer that has LoRA weights.
        rows = self.norm(embeddings, "embedding_norm") + self.weight("marks", MARKS, self.width)[marks]
        words, gaps = self.encode(rows, word_ends, gap_sides)
        return {"slots": torch.cat([self._head(words, "word_labels"), self._head(gaps, "gap_labels")])}

    def arrays(self):
        untrained = {"lora_up": torch.zeros(4 * self.width, 1), "lora_down": torch.zeros(1, self.width)}
        lora = {f"layers.{at}.expand.{name}": it.numpy() for at in range(self.layers) for name, it in untrained.items()}
        return super().arrays() | lora

    def _head(self, rows, name):
        hidden, logits = self.classify(rows, name)
        features = self.dense(torch.cat([rows, hidden], 1), f"{name}.features", 2 * FEATURES)
        return torch.cat([logits[:, :1] - logits[:, 1:].logsumexp(1, keepdim=True), features], 1)


class Judge(Reference):
    def forward(self, own, sources, roles):
        self.weight("word_labels.features.bias", 2 * FEATURES)  # the builder reads only its size
        source = ((-sources[:, :, :1]).softmax(1) * sources).sum(1)
        odds = torch.cat([own[:, :1], source[:, :1]], 1)
        new, old = own[:, 1 : 1 + FEATURES], source[:, 1 + FEATURES :]
        hidden = self.dense(torch.cat([new, old, new * old, odds], 1), "judge.dense", 128)
        hidden = functional.gelu(hidden + self.weight("judge.role_bias", ROLES, 128)[roles])
        terms = torch.cat([hidden, odds, torch.ones_like(own[:, :1])], 1)
        return {"odds": (terms * self.weight("judge.role_output", ROLES, terms.shape[1], spread=0.1)[roles]).sum(1)}


class Deberta(Reference):
    buckets = 256

    def forward(self, embeddings, by_query, by_key):
        distances = self.weight("encoder.rel_embeddings.weight", 2 * self.buckets, self.width)
        distances = self.norm(distances, "encoder.LayerNorm")
        rows, scale = self.norm(embeddings, "embeddings.LayerNorm"), (3 * HEAD_SIZE) ** -0.5
        for name in (f"encoder.layer.{layer}" for layer in range(self.layers)):
            queries, keys, values = (self._project(rows, name, part) for part in ("query", "key", "value"))
            bias = (queries @ self._project(distances, name, "key").mT).flatten(2)[:, :, by_query]
            bias += (keys @ self._project(distances, name, "query").mT).flatten(2)[:, :, by_key]
            mixed = self.attend(queries, keys, values, scale * bias, scale)
            mixed = self.dense(mixed, f"{name}.attention.output.dense")
            rows = self.norm(rows + mixed, f"{name}.attention.output.LayerNorm")
            expanded = functional.gelu(self.dense(rows, f"{name}.intermediate.dense", 4 * self.width))
            rows = self.norm(rows + self.dense(expanded, f"{name}.output.dense"), f"{name}.output.LayerNorm")
        heads = {"words": "token_proj", "gaps": "gap_proj"}
        return {name: self.dense(self.dense(rows, f"{it}.0").tanh(), f"{it}.2", 1) for name, it in heads.items()}

    def _project(self, rows, layer, part):
        return self.by_head(self.dense(rows, f"{layer}.attention.self.{part}_proj"))


class Rewriter(Reference):
    """Like the graphs, it keeps keys and values between steps. Subclasses give the blocks."""

    def __init__(self, size, config):
        super().__init__(size)
        self.config = config
        self._tables = {}

    def start(self, sources):
        """The sources are of one length."""
        rows = self.embed(self.tensor(sources))
        relation = self.relate("encoder", self._distances(0, rows.shape[1], rows.shape[1]))
        for layer in range(self.layers):
            normed = self.before(rows, layer, "encoder")
            rows = rows + self.mix(normed, *self.keys_values(normed, layer, "encoder"), layer, "encoder", relation)
            rows = rows + self.feed_forward(rows, layer, "encoder")
        rows = self.encoded(rows)
        self._source = [self.keys_values(rows, layer, "cross") for layer in range(self.layers)]
        self._past = [[it[:, :, :0] for it in pair] for pair in self._source]

    def read(self, tokens):
        """The log probabilities of what follows each token."""
        rows = self.embed(self.tensor(tokens))
        read, new = self._past[0][0].shape[2], rows.shape[1]
        own = self.relate("decoder", self._distances(read, new, read + new))
        cross = self.relate("cross", self._distances(read, new, self._source[0][0].shape[2]))
        for layer in range(self.layers):
            normed = self.before(rows, layer, "decoder")
            pairs = zip(self._past[layer], self.keys_values(normed, layer, "decoder"), strict=True)
            self._past[layer] = [torch.cat(pair, 2) for pair in pairs]
            rows = rows + self.mix(normed, *self._past[layer], layer, "decoder", own)
            rows = rows + self.mix(self.before(rows, layer, "cross"), *self._source[layer], layer, "cross", cross)
            rows = rows + self.feed_forward(rows, layer, "decoder")
        return self.logits(rows).log_softmax(-1)

    def bucket(self, name, make_table, distances):
        if (name, self.device) not in self._tables:
            self._tables[name, self.device] = self.tensor(make_table())
        table = self._tables[name, self.device]
        farthest = len(table) // 2
        return table[distances.clamp(-farthest, farthest) + farthest]

    def _distances(self, first, queries, keys):
        positions = torch.arange(max(first + queries, keys), device=self.device)
        return positions[first : first + queries, None] - positions[:keys]


class T5(Rewriter):
    def embed(self, ids):
        return self.weight("shared.weight", self.vocabulary, self.width)[ids]

    def relate(self, kind, distances):
        if kind == "cross":
            return None
        name, is_causal = f"{self._attention(0, kind)}.relative_attention_bias.weight", kind == "decoder"
        biases = self.weight(name, self.config.relative_attention_num_buckets, self.heads)
        buckets = self.bucket(kind, lambda: t5_buckets(self.config, is_causal=is_causal), distances)
        bias = biases[buckets].permute(2, 0, 1)[None].contiguous()
        return bias.masked_fill(distances < 0, -torch.inf) if is_causal else bias

    def before(self, rows, layer, kind):
        return self._norm(rows, f"{self._attention(layer, kind).rpartition('.')[0]}.layer_norm")

    def keys_values(self, rows, layer, kind):
        return [self.by_head(self.dense(rows, f"{self._attention(layer, kind)}.{it}", bias=False)) for it in "kv"]

    def mix(self, rows, keys, values, layer, kind, bias):
        name = self._attention(layer, kind)
        queries = self.by_head(self.dense(rows, f"{name}.q", bias=False, gain=HEAD_SIZE**-0.5))
        return self.dense(self.attend(queries, keys, values, bias, 1.0), f"{name}.o", bias=False)

    def feed_forward(self, rows, layer, kind):
        block = f"{kind}.block.{layer}.layer.{1 if kind == 'encoder' else 2}"
        rows = self._norm(rows, f"{block}.layer_norm")

        def expand(name):
            return self.dense(rows, f"{block}.DenseReluDense.{name}", 4 * self.width, bias=False)

        if self.config.feed_forward_proj == "relu":
            hidden = expand("wi").relu()
        else:
            hidden = functional.gelu(expand("wi_0"), approximate="tanh") * expand("wi_1")
        return self.dense(hidden, f"{block}.DenseReluDense.wo", bias=False)

    def encoded(self, rows):
        return self._norm(rows, "encoder.final_layer_norm")

    def logits(self, rows):
        scale = self.width**-0.5 if self.config.scale_decoder_outputs else 1
        rows = scale * self._norm(rows, "decoder.final_layer_norm")
        return self.dense(rows, "lm_head", self.vocabulary, bias=False, gain=1 / scale)

    def _norm(self, rows, name):
        return functional.rms_norm(rows, [self.width], self.gain(name), self.config.layer_norm_epsilon)

    def _attention(self, layer, kind):
        if kind == "cross":
            return f"decoder.block.{layer}.layer.1.EncDecAttention"
        return f"{kind}.block.{layer}.layer.0.SelfAttention"


class NorT5(Rewriter):
    def embed(self, ids):
        return self._norm(self.weight("embedding.word_embedding.weight", self.vocabulary, self.width)[ids])

    def relate(self, kind, distances):
        name = {"encoder": "encoder.", "decoder": "decoder.self_", "cross": "decoder.cross_"}[
            kind
        ] + "relative_embedding"
        table = self.weight(f"{name}.relative_embedding", 2 * self.config.position_bucket_size - 1, self.width)
        table = self.norm(table, f"{name}.relative_layer_norm", self.config.layer_norm_eps)
        return table, self.bucket("all", lambda: nort5_buckets(self.config), distances), distances < 0

    def before(self, rows, layer, kind):
        return self._norm(rows)

    def keys_values(self, rows, layer, kind):
        return [self._project(rows, layer, kind, part) for part in "kv"]

    def mix(self, rows, keys, values, layer, kind, relation):
        table, buckets, is_ahead = relation
        queries, scale = self._project(rows, layer, kind, "q"), (3 * HEAD_SIZE) ** -0.5
        buckets = buckets.expand(len(rows), self.heads, -1, -1)
        bias = (queries @ self._project(table, layer, kind, "k").mT).gather(3, buckets)
        bias += (self._project(table, layer, kind, "q") @ keys.mT).gather(2, buckets)
        bias = bias.masked_fill(is_ahead, -torch.inf) if kind == "decoder" else bias
        name = self._attention(layer, kind)
        mixed = self.dense(self.attend(queries, keys, values, scale * bias, scale), f"{name}.out_proj")
        return self.norm(mixed, f"{name}.post_layer_norm", self.config.layer_norm_eps)

    def feed_forward(self, rows, layer, kind):
        name, inner = f"{kind}.layers.{layer}.mlp.mlp", self.config.intermediate_size
        value, gate = self.dense(self._norm(rows), f"{name}.1", 2 * inner, bias=False).chunk(2, -1)
        return self.dense(self._norm(value * functional.gelu(gate, approximate="tanh")), f"{name}.4", bias=False)

    def encoded(self, rows):
        return self._norm(rows)

    def logits(self, rows):
        return self.dense(self._norm(rows), "classifier.nonlinearity.2", self.vocabulary)

    def _norm(self, rows):
        return functional.layer_norm(rows, rows.shape[-1:], eps=self.config.layer_norm_eps)

    def _project(self, rows, layer, kind, part):
        return self.by_head(self.dense(rows, f"{self._attention(layer, kind)}.in_proj_{part}"))

    def _attention(self, layer, kind):
        if kind == "encoder":
            return f"encoder.layers.{layer}.attention"
        return f"decoder.layers.{layer}.{'self' if kind == 'decoder' else 'cross'}_attention"
