"""Deriving the tables of words with more than one right form."""

import gzip
from collections import Counter

from korrektur.languages.variants import Variants
from korrektur.training.lexicon.variants import english, norwegian

SCOWL = {
    "english": "program four for",
    "american": "color organize catalog",
    "british": "colour organise catalogue programme",
    "british_z": "colour organize catalogue programme",
    "variant_1": "catalogue",
}


def test_scowls_spellings_are_paired_and_marked(tmp_path):
    for name, words in SCOWL.items():
        (tmp_path / f"{name}-words.10").write_text("\n".join(words.split()), encoding="utf-8")
    assert {row[1:] for row in english.regional_rows(tmp_path)} == {
        ("color", "colour", "colour"),
        ("organize", "organise", "organize"),
        ("catalog", "catalogue?", "catalogue?"),
        ("program*", "programme", "programme"),
    }


def test_only_nouns_that_belong_together_are_an_open_compound():
    uses = Counter({"the": 10**6, "data": 99, "set": 99, "up": 99, "datasets": 1})
    uses.update(dict.fromkeys(["data set", "dataset", "set up", "setup", "re-sign", "resign"], 9))
    assert set(english.compound_rows(uses)) == {
        ("dataset", "dataset", "data set"),
        ("dataset", "datasets", "data sets"),
    }


def test_a_norwegian_form_that_is_mostly_another_word_is_left_out(tmp_path):
    files = {
        "lexicons/nb-fullform-apertium.tsv.gz": [
            *("boka bok n.f.sg.def", "boken bok n.m.sg.def", "fram fram pr", "frem frem pr"),
            *("sida side n.f.sg.def", "siden side n.m.sg.def", "siden siden adv"),
        ],
        "lexicons/nb-lemmas-ordbank-2022.txt.gz": ["bok", "side", "siden", "fram", "frem"],
        "lexicons/nb-nn-apertium.tsv.gz": ["fram pr fram pr", "frem pr fram pr"],
        "treebanks/ndt_nob-train.conllu.gz": ["1 siden siden ADV adv _ 0 ADV _ _", ""] * 5,
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress("\n".join(lines).replace(" ", "\t").encode()))
    norwegian.derive(tmp_path, tmp_path)
    assert set(Variants(tmp_path)) == {"boka", "boken", "fram", "frem"}
