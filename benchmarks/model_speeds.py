"""Sentences a second for each model alone, and for the rewriter under PyTorch's `generate`. `speed.py` calls it."""

import time
from functools import partial

import torch

from korrektur.correctors.seq2seq.config import CONFIG_FILE, read_config
from korrektur.correctors.seq2seq.decoding import Task, decode_greedily
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.tensors import Tensors
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.engine.loading import load_model, load_scorer
from korrektur.greco.quality import Hypothesis
from korrektur.languages.language import Language
from korrektur.markup.formats import choose_reader
from korrektur.progress import silent
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import WEIGHTS_FILE, builtin_manifests
from korrektur.settings import Settings
from korrektur.training.seq2seq.networks import new_network
from korrektur.words.spacing import show
from korrektur.words.tokens import tokenize

SENTENCES = {"cpu": 64, "cuda": 1024}
WARM_UP = 4


def timed(name, run, items):
    run(items[:WARM_UP])
    started = time.perf_counter()
    results = run(items[WARM_UP:])
    print(f"{name}: {len(results) / (time.perf_counter() - started):.1f} sentences a second", flush=True)
    return results


def generator(manifest, model, device):
    """Greedy, in float32, with the same weights and batches."""
    bases = [fetch_base(manifest.base, download=True, progress=silent).weights] if manifest.base else []
    tensors = Tensors(*bases, manifest.folder / WEIGHTS_FILE)
    network = new_network(read_config(manifest.folder / CONFIG_FILE))
    own = {name: tensors["shared.weight" if "embed_tokens" in name else name] for name in network.state_dict()}
    network.load_state_dict({name: torch.from_numpy(array) for name, array in own.items()}, assign=True)
    network.to(device)
    start, ends = model.vocabulary.start, list(model.vocabulary.ends)

    def generate(tasks):
        rows = [torch.tensor(task.source, device=device) for task in tasks]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        limits = {"max_new_tokens": max(task.limit for task in tasks), "eos_token_id": ends, "pad_token_id": 0}
        mask, ids = ids >= 0, ids.clamp(min=0)
        return network.generate(
            ids, attention_mask=mask, decoder_start_token_id=start, use_cache=True, **limits
        ).tolist()

    return lambda tasks: model.batcher.map(generate, tasks, lambda task: len(task.source))


def sentences_in(book, language, count):
    splitter = Language(language).splitter
    blocks = (block.text for block in choose_reader(book.name)(book.read_text(encoding="utf-8")))
    return [text[start:end] for text in blocks for start, end in splitter.split(text) if 30 < end - start < 180][:count]


def workload(manifest, sentences, settings):
    """A loaded network, what runs it on a list of inputs, and its input for each sentence."""
    if manifest.kind == "tagger":
        tagger = load_model(TaggerModel, manifest, settings, silent)
        return tagger, tagger.predict, list(map(tokenize, sentences))
    if manifest.kind == "scorer":
        scorer = load_scorer(manifest, settings, silent)
        return scorer, partial(scorer.odds, tokenized=False), [Hypothesis(it, it) for it in sentences]
    model = load_model(Seq2SeqModel, manifest, settings, silent)
    tasks = [Task.of(model, show(tokenize(it), tokenized=manifest.tokenized), manifest.prefix) for it in sentences]
    return model, partial(decode_greedily, model), tasks


def report(book, language, device):
    settings, manifests = Settings(device=device), builtin_manifests()
    sentences = sentences_in(book, language, WARM_UP + SENTENCES[device])

    for name, remark in ((f"{language}-tagger", ", with no gate"), (f"{language}-scorer", "")):
        _, run, inputs = workload(manifests[name], sentences, settings)
        timed(name + remark, run, inputs)
    for manifest in (it for it in manifests.values() if (it.kind, it.language) == ("seq2seq", language)):
        model, run, tasks = workload(manifest, sentences, settings)
        ours = timed(manifest.name, run, tasks)
        theirs = timed(f"{manifest.name} under PyTorch", generator(manifest, model, device), tasks)
        same = sum(own.ids == other[1 : len(own.ids) + 1] for own, other in zip(ours, theirs, strict=True))
        print(f"{same} of their {len(ours)} outputs are the same")
