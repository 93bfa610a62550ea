"""What comes of each thing that a model may say. A stand-in for decoding says it."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.correctors.protocol import made_edits
from korrektur.correctors.seq2seq import corrector
from korrektur.correctors.seq2seq.config import T5Config
from korrektur.correctors.seq2seq.decoding import Hypothesis
from korrektur.correctors.seq2seq.vocabulary import load_vocabulary
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import Seq2SeqManifest
from korrektur.words.tokens import STAND_IN

BYTES = load_vocabulary(T5Config(vocab_size=384, d_model=1, d_kv=1, d_ff=1, num_heads=1, num_layers=1), None)


@pytest.fixture(scope="module")
def edits(languages):
    def edits(sentence, rewrite, vocabulary=BYTES, doubt=lambda number: 0.0, **values):
        def decode(model, tasks, guided):
            said = (rewrite(vocabulary.text(task.copy)) if callable(rewrite) else rewrite for task in tasks)
            outputs = (vocabulary.target(it) if isinstance(it, str) else it for it in said)
            return [Hypothesis(ids, [-doubt(number) for number in ids]) for ids in outputs]

        manifest = Seq2SeqManifest(format=1, kind="seq2seq", language="en", licence="MIT", folder=".", **values)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(corrector, "decode_greedily", decode)
            rewriter = corrector.Rewriter(manifest, SimpleNamespace(vocabulary=vocabulary), languages["en"].lexicon)
            return made_edits(rewriter.propose([sentence])[0])

    return edits


@pytest.mark.parametrize(
    ("sentence", "rewrite", "expected"),
    [
        ("She have two cat.", "She has two cats.", "She has two cats."),
        ("Me and him left, but she stay", "He and I left, but she stayed.", "He and I left, but she stayed."),
        ("“He don’t know,” she say.", '"He doesn\'t know," she says.', "“He doesn't know,” she says."),
        ("They do n't know", "They do n't know", "They do n't know"),
        ("He don't know it.", "He does n't know it .", "He doesn't know it."),
        ("It cost 25 dollars and I pays.", "It cost 52 dollars and I pay.", "It cost 25 dollars and I pay."),
        ("I met Bill and he say hello.", "I met Tom and he said hello.", "I met Bill and he said hello."),
        ("Sarah met him and he say hello.", "She met him and he said hello.", "Sarah met him and he said hello."),
        ("I met him and he say hello.", "I met Sarah and he said hello.", "I met him and he said hello."),
        ("We speaks to her in english.", "We speak to her in English.", "We speak to her in English."),
        (f"Call {STAND_IN} when it fail.", "Call it when it fails.", f"Call {STAND_IN} when it fails."),
        ("See a_b.py when it fail.", "See X when it fails.", "See a_b.py when it fails."),
        ("The tag </s> is what end it.", "The tag is what ends it.", "The tag </s> is what ends it."),
        ("It were a very good day.", "It was a very very good day.", "It was a very good day."),
        ("We goes home and eat the food.", "We go home and eat.", "We go home and eat the food."),
        ("We like the hous a lot.", "We like the houze a lot.", "We like the hous a lot."),
        ("The house is very big.", "Das Haus ist sehr big.", "The house is very big."),
        ("We should leave at once.", "Let us go now.", "We should leave at once."),
    ],
)
def test_only_plausible_changes_are_kept(edits, sentence, rewrite, expected):
    assert apply_edits(sentence, edits(sentence, rewrite)) == expected


def test_an_output_that_never_ends_gives_nothing(edits):
    assert edits("She have a cat.", BYTES.target("She has a cat.")[:-1]) == []


@pytest.mark.parametrize("lost", [2, 300, 3 + 0xC3], ids=["unknown", "sentinel", "half a letter"])
def test_an_id_that_is_no_text_deletes_nothing(edits, lost):
    said = [*BYTES.target("She has a ")[:-1], lost, *BYTES.target(" cat at home.")]
    assert [edit.replacement for edit in edits("She have a big cat at home.", said)] == ["has"]


def test_what_the_vocabulary_lacks_is_left_alone(edits, converted):
    vocabulary = converted("google/flan-t5-small").vocabulary
    sentence = "The ﬁrst word is blåbær and it mean a berry."
    found = edits(sentence, lambda text: text.replace("mean", "means"), vocabulary)
    assert [edit.replacement for edit in found] == ["means"]


def test_a_move_is_one_edit(edits):
    (edit,) = edits("I go often to school there.", "I often go to school there.")
    assert edit.replacement == "often go"


def test_an_edit_has_the_probability_of_its_own_ids(edits):
    def found(**values):
        doubts = {3 + ord("z"): 0.5, 3 + ord("b"): 2.0}
        return edits(
            "We size it and he go.", "We sized it and he goes by.", doubt=lambda it: doubts.get(it, 0), **values
        )

    assert [edit.confidence for edit in found()] == pytest.approx([0.607, 0.135], abs=1e-3)
    assert [edit.replacement for edit in found(threshold=0.5)] == ["sized"]


def test_a_long_sentence_is_read_in_pieces_that_gain_no_full_stop(edits):
    sentence = "We pack the bags, lock the door, " * 6 + "and he drive away."

    def rewrite(text):
        assert len(text) < 64
        return text[0].upper() + text[1:].rstrip(",.").replace("drive", "drives") + "."

    assert apply_edits(sentence, edits(sentence, rewrite, longest=64)) == sentence.replace("drive", "drives")


def test_a_tokenized_model_is_shown_tokens(edits):
    shown = []
    edits("She can't go, I'm told.", lambda text: shown.append(text) or text, tokenized=True)
    assert shown == ["She ca n't go , I 'm told ."]


PIECES = st.lists(
    st.sampled_from(["the", "cat", "Cat", "is", "don't", "17", "x_y", STAND_IN, "😀", "\ud800", *'.,"(-'])
)


@given(PIECES, PIECES)
def test_no_rewrite_changes_anything_but_words_and_marks(edits, old, new):
    def others(text):
        return [letter for letter in text if not letter.isalpha() and letter not in " .,?'"]

    sentence = " ".join(old)
    corrected = apply_edits(sentence, edits(sentence, " ".join(new).encode(errors="replace").decode()))
    assert others(corrected) == others(sentence)
