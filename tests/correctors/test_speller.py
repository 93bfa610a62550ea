import shutil
import unicodedata
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.correctors.speller import Speller
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest, read_manifest
from korrektur.words.inflection import stems

FORMAT_1 = """
format = 1
kind = "speller"
language = "en"
licence = "MIT"
unlisted_zipf = 1.5
unlisted_letter_cost = 0.35
trust = 0.8
threshold = 0.72
doubt = 0.1
sounds = { an = "[aeiou]" }
"""
OWN_WORDS = """
letters = "abcdefghijklmnopqrstuvwxyz"
compounds = false
genitives = ["'s"]
prefixes = ["un"]
suffixes = ["s"]
variants = {}
examples = []
"""


@pytest.fixture(scope="module")
def spellers(languages):
    loans = {"en": None, "nb": languages["en"].lexicon}
    return {
        code: Speller(builtin_manifest(f"{code}-speller", SpellerManifest), languages[code].lexicon, loans[code])
        for code in loans
    }


def best(speller, text):
    [candidates] = speller.propose([text])
    return [next(group) for _, group in groupby(candidates, key=lambda it: it.edit.start)]


def respelled(speller, text):
    return apply_edits(text, [it.edit for it in best(speller, text) if it.is_suspect])


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "It definately occured yesterday.", "It definitely occurred yesterday."),
        ("en", "Unfortunatly the goverment agreed.", "Unfortunately the government agreed."),
        ("en", "She bringed the informations and sitted down.", "She brought the information and sat down."),
        ("en", "She is haveing lunch and leaveing.", "She is having lunch and leaving."),
        ("en", "A well-knwon author.", "A well-known author."),
        ("en", "The goverment’s plan.", "The government’s plan."),
        ("en", "We met on Thrusday in Febuary.", "We met on Thursday in February."),
        ("en", "The univeristy lies nroth of Euorpe.", "The university lies north of Europe."),
        ("en", "Advanced Configuraton Options", "Advanced Configuration Options"),
        ("en", "KEEP THE PARTS SEPERATE.", "KEEP THE PARTS SEPARATE."),
        ("en", "Print thw value, and handel errors.", "Print the value, and handle errors."),
        ("en", "Most ofthe pages haveseveral tables.", "Most of the pages have several tables."),
        ("nb", "Det er interesant og vanskelg.", "Det er interessant og vanskelig."),
        ("nb", "Vi møtes på jernbanestasjonnen.", "Vi møtes på jernbanestasjonen."),
        ("nb", "Det er et orginalt forslag.", "Det er et originalt forslag."),
        ("nb", "Jeg sa opp abbonementet.", "Jeg sa opp abonnementet."),
        ("nb", "Veien er midlertidlig stengt.", "Veien er midlertidig stengt."),
    ],
)
def test_misspellings(spellers, code, text, expected):
    assert respelled(spellers[code], text) == expected


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The colour, flavor, centre and theater were analysed and organized."),
        ("en", "Ask Oyelaran about getUsrName, max_retrys, QZRT and https://exmaple.org/teh."),
        ("en", "A cyber-physical, socio-technical model was upvoted, and there'll be bioreactors."),
        ("en", "The multipole terms, the quantile and the eigenfunctions come from strlen and argc."),
        ("nb", "Jenta og gutten kasta boka, boken og steinen fram og frem sjøl."),
        ("nb", "Fjellvettreglene og kaffetrakterfilteret lå i sommerferiekofferten."),
        ("nb", "Clusteret og branchene blir provisjonert med Git, Docker etc."),
    ],
)
def test_terms_and_names_are_left_alone(spellers, code, text):
    assert [it for it in best(spellers[code], text) if it.is_suspect or it.confidence >= 0.5] == []


@pytest.mark.parametrize("word", ["axiomatizable", "pseudonymisation", "orthonormality", "equiprobably"])
def test_stacked_endings_on_a_known_word_are_not_suspect(spellers, word):
    assert not any(it.is_suspect for it in spellers["en"].propose([f"We call this {word} here."])[0])


@pytest.mark.parametrize("word", ["compatability", "initalization", "reproducable"])
def test_a_slip_that_looks_like_a_derivation_is_still_suspect(spellers, word):
    assert spellers["en"].propose([f"We call this {word} here."])[0][0].is_suspect


def test_a_derivation_is_at_most_worth_a_note(spellers):
    found = best(spellers["en"], "The unsharded tables are rebalanceable by validators.")
    assert [it for it in found if it.confidence >= 0.5] == []


@pytest.mark.parametrize("word", ["xqzvbn", "Xqzvbn", "non-xqzvbnwk"])
def test_a_non_word_without_a_suggestion_is_suspect(spellers, word):
    text = f"It is {word} now."
    [[candidate]] = spellers["en"].propose([text])
    assert candidate.is_suspect
    assert text[candidate.edit.start : candidate.edit.end] == candidate.edit.replacement == word


def test_a_term_is_described_and_outweighs_its_neighbour(spellers):
    speller = spellers["en"]
    assert (
        speller.describe_word("multiple")
        == speller.describe_word("Multiple")
        == speller.describe_word("two words")
        == {}
    )
    assert speller.describe_word("multipole")["in_term_list"]
    assert spellers["nb"].describe_word("clusteret")["loan_zipf"]

    def odds(word):
        return speller.suggest(word)[0].weight / speller.weight_as_written(word)

    assert 100 * odds("multipole") < odds("mutliple")


def test_decomposed_letters_change_nothing(spellers):
    assert respelled(spellers["nb"], unicodedata.normalize("NFD", "Vi går på spørsmåll")).endswith(" spørsmål")
    assert spellers["nb"].propose([unicodedata.normalize("NFD", "Vi går på båten.")]) == [[]]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"aesTH-'’ .ßİ\u030a", "teh", "the", "'s", " "]), max_size=12).map("".join))
def test_candidates_are_ranked_chances_for_whole_words(spellers, text):
    for speller in spellers.values():
        for (start, end), group in groupby(speller.propose([text])[0], key=lambda it: (it.edit.start, it.edit.end)):
            chances = [it.confidence for it in group]
            assert chances == sorted(chances, reverse=True)
            assert len(chances) <= 5
            assert 0 <= sum(chances) <= 1
            assert not (text[:start][-1:] + text[end:][:1]).strip("-'’ .\u030a").isalpha()


@pytest.mark.parametrize(
    ("code", "entry", "covered", "others"),
    [
        ("en", "shard", "shard shards sharded sharding shard's shard’s", "sharder shardes shar"),
        ("en", "dedupe", "dedupes deduped deduping", "dedup"),
        ("en", "proxy", "proxies proxied proxying", "proxi"),
        ("en", "grep", "greps grepped grepping", "grepp"),
        ("en", "GPU", "GPUs GPU's", "gpus"),
        ("nb", "pod", "poden podden podene poder pods podens", "podet-"),
        ("nb", "cache", "cachen cacher cachene cachet cacha", "cach"),
        ("nb", "API", "API-et API-ene APIs", "apiet"),
    ],
)
def test_a_dictionary_entry_covers_its_inflections(code, entry, covered, others):
    inflections = builtin_manifest(f"{code}-speller", SpellerManifest).inflections
    words = [*covered.split(), *others.split()]
    assert [word for word in words if entry in stems(word, inflections)] == covered.split()


@pytest.mark.parametrize("words", [OWN_WORDS, 'words_of = "en-speller"'])
def test_a_manifest_of_format_1_still_opens(tmp_path, languages, words):
    (tmp_path / "manifest.toml").write_text(FORMAT_1 + words)
    shutil.copy(builtin_folder() / "en-speller/slips.json", tmp_path)
    manifest = read_manifest(tmp_path)
    assert (manifest.format, manifest.licence) == (2, "MIT")
    assert respelled(Speller(manifest, languages["en"].lexicon, None), "We recieve it.") == "We receive it."


@pytest.mark.parametrize(
    ("word", "is_right"), [("discretise", True), ("incentivised", True), ("humourous", False), ("doctour", False)]
)
def test_the_other_spelling_of_a_term_is_right(spellers, word, is_right):
    assert (spellers["en"].propose([f"It is {word} now."]) == [[]]) == is_right
