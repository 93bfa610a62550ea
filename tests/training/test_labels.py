import pytest

from korrektur.training.corpora import Pair
from korrektur.training.tagger.labels import label


@pytest.mark.parametrize(
    ("code", "source", "target", "labels", "insertions"),
    [
        ("en", "He arrive late.", "He arrives late.", {1: ["inflect:verb.third"]}, {}),
        ("en", "I saw the the bird.", "I saw the bird.", {3: ["delete"]}, {}),
        ("en", "Sun is hot.", "The sun is hot.", {}, {0: "the"}),
        ("en", "We met on monday.", "We met on Monday.", {3: ["case:capital"]}, {}),
        ("en", "It costs alot.", "It costs a lot.", {2: ["split"]}, {}),
        ("en", "The color is wierd.", "The colour is weird.", {3: ["spell"]}, {}),
        ("nb", "I dag jeg jobber.", "I dag jobber jeg.", {3: ["move:-1"]}, {}),
        ("nb", "Han fikk arbeid tillatelse.", "Han fikk arbeidstillatelse.", {2: ["join:s"]}, {}),
        ("nb", "Jeg leste boka men sovnet.", "Jeg leste boken, men sovnet.", {}, {3: ","}),
    ],
)
def test_labels(languages, code, source, target, labels, insertions):
    labelled = label(Pair(source, target), languages[code].lexicon)
    assert (labelled.labels, labelled.insertions) == (labels, insertions)
