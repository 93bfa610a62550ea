"""Draws Norwegian errors from the norm, with no corpus of errors."""

import re
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest

from korrektur.correctors.protocol import to_candidates
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.actions import transform
from korrektur.correctors.tagger.decoding import Decoder
from korrektur.correctors.tagger.inventory import Inventory
from korrektur.correctors.tagger.model import Prediction, Predictions
from korrektur.decision.guards import guard
from korrektur.edits import apply_edits
from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import builtin_manifests
from korrektur.training.corpora import Pair, is_held_out, read_lines
from korrektur.training.synthesis.commas.trees import punctuate
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.synthesis.stages import Source
from korrektur.training.synthesis.writing import write_pairs
from korrektur.training.tagger.preparation import choose_inventory
from korrektur.training.treebanks import read_trees
from korrektur.words.tokens import STAND_IN, tokenize

RECIPE = """
seed = 1
rank = 1
frozen_layers = 4
batch_subwords = 640
vocabulary_size = 100
standards = ["nb", "nn"]
stages = [{ learning_rate = [0, 0], sources = [{ kind = "synthetic", files = ["own.txt"], count = 200 }] }]
reserved = { files = ["own.txt"], percent = 50 }
"""
OWN = [f"Vi har sett katten i uke {week} også." for week in range(1, 11)]
TAGS = {
    "SUBJ": "PRON",
    "SBU": "SCONJ",
    "KONJ": "CCONJ",
    "IK": "PUNCT",
    "IP": "PUNCT",
}


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger")
    (folder / "recipe.toml").write_text(RECIPE)
    (folder / "own.txt").write_text("\n".join(OWN), encoding="utf-8")
    return builtin_manifests()["nb-tagger"].model_copy(update={"folder": folder})


@pytest.fixture(scope="module")
def mixture(manifest):
    return Mixture(manifest, manifest.folder)


@pytest.fixture
def draw(mixture, tmp_path):
    def drawn(*lines, kind="synthetic", count=300, **keys):
        (path := tmp_path / "text.txt").write_text("\n".join(lines), encoding="utf-8")
        return mixture.draw(Source(kind=kind, files=[str(path)], count=count, **keys), Random(1))

    return drawn


def conllu(sentence):
    """Each word is text/head/relation, and a finite verb ends in a star."""
    rows = []
    for number, word in enumerate(sentence.split(), 1):
        text, head, relation = word.rstrip("*").split("/")
        features = "pres" if word.endswith("*") else "_"
        rows.append(f"{number}\t{text}\t_\t{TAGS.get(relation, 'X')}\t_\t{features}\t{head}\t{relation}\t_\t_\n")
    return "".join(rows) + "\n"


@pytest.mark.parametrize(
    ("language", "right", "wrong", "label"),
    [
        ("nb", "Hun søker om arbeidstillatelse nå.", "arbeid tillatelse", "join:s"),
        ("nb", "Hun søker om arbeidstillatelse nå.", "arbeids tillatelse", "join:"),
        ("nb", "De leser en fin barnebok sammen.", "barn bok", "join:e"),
        ("nb", "Vi bruker den nye Qzx-modulen nå.", "Qzx modulen", "join:-"),
        ("nb", "Vi bruker den nye H2-modulen nå.", "H2 modulen", "join:-"),
        ("nb", "Du kaller da `run`-metoden først.", f"{STAND_IN} metoden", "join:-"),
        ("nb", "Vi la nytt tak på huset.", "takk", "consonant:single"),
        ("nb", "Hun kjøpte seg en ny hatt.", "hat", "consonant:double"),
        ("nb", "Vi bor ikke der lenger nå.", "lengre", None),
        ("nb", "Den nye er enda bedre.", "ennå", None),
        ("nb", "Vi sov da toget kom.", "når", None),
        ("nb", "Hun leste et langt kapittel om kjøkken.", "skjøkken", None),
        ("nb", "De fikk god hjelp av naboen.", "jelp", None),
        ("nb", "Nå kommer de ikke hit.", "dem", None),
        ("nb", "Kari og broren hennes bor her.", "sin", None),
        ("nb", "Jeg gleder meg til ferien.", "seg", None),
        ("nb", "Hun drakk et glass vann.", "drikket", None),
        ("nn", "Vi har fått mange nye lærarar.", "lærere", "translate"),
        ("nn", "Du finn svaret på neste side.", "finner", "translate"),
        ("nn", "Dei kjem ikkje heim i dag.", "ikke", "translate"),
        ("nn", "Ho skreiv ei lang bok.", "ein", None),
    ],
)
def test_each_kind_of_error_is_made_and_its_label_mends_it(mixture, draw, language, right, wrong, label):
    standard = mixture.standards[language]
    pairs = draw(right, language=language, native=8, density=0.5 * (language == "nn"))
    made = [
        it for it in pairs if re.search(rf"(?<!\S){wrong}\b", it.source) and not re.search(rf"\b{wrong}\b", it.target)
    ]
    assert made
    if label:
        sentence = standard.label(made[0])
        changes = [transform(label, sentence.tokens, at, standard.lexicon) for at in sentence.labels]
        labelled = [it for it, names in zip(changes, sentence.labels.values(), strict=True) if label in names]
        assert labelled and {it.words[0] for it in labelled} <= {it.text for it in sentence.target}


def test_a_word_gets_one_error_at_most(draw):
    pairs = draw("Vi trenger derfor arbeidstillatelsen.", native=8, density=8)
    split = [it.source for it in pairs if re.search(r"arbeids? ", it.source)]
    assert split and all("tillatelsen" in it for it in split)
    assert not [it for it in pairs if "derforen" in it.source]


@pytest.mark.parametrize("term", [STAND_IN, "H2", "Qzx"])
def test_a_hyphen_after_a_term_is_decoded_and_passes_the_guards(languages, term):
    manifest, language = builtin_manifests()["nb-tagger"], languages["nb"]
    tokens, ids = tokenize(text := f"Vi bruker {term} modulen nå."), Inventory.load(manifest.folder).label_ids
    chances = np.eye(len(ids))[[ids["join:-" if it.text == term else "keep"] for it in tokens]]
    decoder = Decoder(manifest, language.lexicon, Speller(language.speller, language.lexicon, None))
    options = list(decoder.options(tokens, Prediction(Predictions(chances, {}), Predictions(chances, {}))))
    [candidate] = to_candidates(text, tokens, options, language.lexicon)
    guard(text, [candidate], language, [])
    assert (apply_edits(text, [candidate.edit]), candidate.dropped_by) == (f"Vi bruker {term}-modulen nå.", "")


def test_an_official_variant_is_never_an_error(mixture, draw):
    for language, text, variants in [
        ("nb", "Hun kastet boka på veien.", "kasta|boken|vegen"),
        ("nn", "Vi vil kaste boka no.", "me"),
    ]:
        assert not [
            it for it in draw(text, language=language, native=20) if re.search(rf"(?i)\b({variants})\b", it.source)
        ]


def test_a_term_is_joined_to_its_noun_or_follows_it(draw):
    targets = {it.target for it in draw("Vi har lest den nye rapporten nå.", terms=1)}
    assert f"Vi har lest den nye {STAND_IN}-rapporten nå." in targets
    assert all(re.fullmatch(r"Vi har lest den nye (\S+-rapporten|rapporten \S+) nå\.", it) for it in targets)


def test_a_rare_confusable_is_drawn_as_often_as_a_common_one(draw):
    common = [f"Hun vil ha {count} nye bøker." for count in range(2, 200)]
    assert any("overfor" in it.target for it in draw(*common, "Vi står overfor et valg.", confusables=True, count=4))


@pytest.mark.parametrize(
    ("tree", "text", "rules"),
    [
        ("Når/3/SBU du/3/SUBJ går/4/ADV* låser/0/FINV* vi/4/SUBJ", "Når du går, låser vi", ["opening clause"]),
        ("De/4/SUBJ som/3/SBU kommer/1/ATR* vinner/0/FINV*", "De som kommer, vinner", ["embedded clause"]),
        ("Du/2/SUBJ går/0/FINV* og/5/KONJ vi/5/SUBJ blir/2/KOORD*", "Du går, og vi blir", ["main clauses"]),
        ("Du/2/SUBJ går/0/FINV* og/4/KONJ låser/2/KOORD*", "Du går og låser", []),
        ("Kari/4/SUBJ ,/1/IK sjefen/1/APP går/0/FINV*", "Kari, sjefen, går", ["apposition", "apposition"]),
        ("I/4/ADV dag/1/PUTFYLL ,/4/IK går/0/FINV* vi/4/SUBJ", "I dag går vi", []),
    ],
)
def test_a_tree_repairs_its_commas(tmp_path, tree, text, rules):
    (path := tmp_path / "trees.conllu").write_text(conllu(tree), encoding="utf-8")
    (sentence,) = map(punctuate, read_trees(path))
    assert (sentence.text, list(sentence.required.values())) == (text, rules)
    assert sentence.without(list(sentence.required)) == text.replace(",", "")


def test_a_treebank_loses_required_commas_and_gains_needless_ones(draw):
    trees = (
        "Når/3/SBU du/3/SUBJ går/4/ADV* låser/0/FINV* vi/4/SUBJ ./4/IP",
        "I/3/ADV dag/1/PUTFYLL går/0/FINV* vi/3/SUBJ ./3/IP",
    )
    assert {it for it in draw(*map(conllu, trees), kind="treebank", commas=0.8) if it.source != it.target} == {
        Pair("Når du går låser vi.", "Når du går, låser vi."),
        Pair("I dag, går vi.", "I dag går vi."),
    }


def test_edited_text_that_breaks_a_rule_is_never_a_target(draw):
    right = [
        "Hvis det regner, blir vi hjemme.",
        "Alle som har betalt, får en plass.",
        "Hun ringte, men ingen svarte.",
        "Hun leser avisen, og han lager mat.",
    ]
    wrong = [*(it.replace(",", "") for it in right), "Etter møtet, gikk vi hjem.", "Vi kommer hjem imorgen."]
    pairs = [it for it in draw(*right, *wrong, commas=1) if STAND_IN not in it.target]
    assert set(pairs) == {Pair(it.replace(",", ""), it) for it in right}


def test_the_vocabulary_has_both_standards(mixture):
    inventory = choose_inventory([], [it.lexicon for it in mixture.standards.values()], 100)
    assert {"ikke", "ikkje", "jeg", "eg"} <= set(inventory.words)


def test_a_foreign_word_may_be_mended_by_any_label_for_a_word(mixture):
    pytest.importorskip("torch")
    from korrektur.training.tagger.batches import make_example

    source = Source(kind="real", files=[], count=1, foreign=True)
    sentence = mixture.label(Pair("Idag jag köpte två bil.", "Idag köpte jag två bilar."), source)
    inventory = Inventory(["keep", "delete", "replace", "inflect:noun.plural", "move:-1"], ["biler"])
    example = make_example(sentence, inventory, Mock())
    assert (example.labels, example.replacements) == ({2: [4], 4: [2, 3]}, {})


def test_reserved_text_is_kept_from_the_tagger_for_its_combiner(manifest, mixture):
    write_pairs(manifest, manifest.folder)
    trained_on = {line.split("\t")[1] for line in read_lines(manifest.folder / "stage-1.tsv")}
    drawn = mixture.draw(Source(kind="synthetic", files=["own.txt"], count=50), Random(1), reserved=True)
    for targets, is_reserved in ((trained_on, False), ({it.target for it in drawn}, True)):
        assert targets & set(OWN) == {it for it in OWN if is_held_out(Pair(it, it), 50) == is_reserved}


def test_a_source_in_an_unknown_standard_is_refused(draw):
    with pytest.raises(KorrekturError, match="sv, which is not among"):
        draw("Vi har to katter.", language="sv")
