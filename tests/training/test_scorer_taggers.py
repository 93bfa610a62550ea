import pytest
from safetensors.numpy import load_file

torch = pytest.importorskip("torch", reason="needs the train extra")

from korrektur.progress import silent  # noqa: E402
from korrektur.runtime.download import fetch_base  # noqa: E402
from korrektur.runtime.manifests import builtin_manifests  # noqa: E402
from korrektur.training.recipes import read_recipe  # noqa: E402
from korrektur.training.scorer.recipe import ScorerRecipe  # noqa: E402
from korrektur.training.scorer.taggers import Taggers  # noqa: E402

NOISE = {"learner_pairs": ["pairs.tsv"], "confusions": [], "swaps": [], "inflections": {}} | dict.fromkeys(
    ["misspelling", "keyboard_slip", "doubled_word", "split_compound", "wrong_case", "run_together"], 0
)
STAGE = {"learning_rate": [1e-3, 0], "sources": [{"kind": "real", "files": ["pairs.tsv"], "count": 2}]}


def test_a_scorer_starts_from_its_pretrained_tagger_and_judges_the_built_in_ones_edits(tmp_path):
    for name in ("pairs.tsv", "dev.tsv"):
        (tmp_path / name).write_text("He go home.\tHe goes home.\n")
    scorer, tagger = (builtin_manifests()[name] for name in ("en-scorer", "en-tagger"))
    data = {
        "dev": ["dev.tsv"],
        "dev_commits": [],
        "reserved": {},
        "noise": NOISE,
        "stages": [STAGE],
    }
    pretraining = {"start": "", "rank": 2, "frozen_layers": 11, **data}
    recipe = read_recipe(scorer.folder, ScorerRecipe).model_copy(update={"pretraining": pretraining})
    base = fetch_base(scorer.base, download=True, progress=silent)
    taggers = Taggers(recipe, base, tmp_path, tmp_path / "checkpoints", torch.device("cpu"))

    weights = load_file(taggers.starting_point() / "weights.safetensors")
    assert {name: len(it) for name, it in weights.items() if name.endswith("expand.lora_down")} == {
        "layers.11.expand.lora_down": 2
    }
    assert weights["layers.11.expand.lora_up"].any()
    assert taggers.proposer() == tagger
