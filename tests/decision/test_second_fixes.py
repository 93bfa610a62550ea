import pytest

from korrektur.correctors.rules.corrector import Rules
from korrektur.decision.passages import Passage
from korrektur.decision.second_fixes import drop_second_fixes
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.runtime.manifests import builtin_folder


@pytest.fixture(scope="module")
def rules(languages):
    return Rules(builtin_folder() / "nb-rules", languages["nb"].lexicon)


@pytest.mark.parametrize(
    ("old", "new", "confidence", "group", "expected"),
    [
        ("lese", "leser", 0.6, None, "Han pleier å lese avis."),
        ("lese", "leser", 0.99, None, "Han pleier og leser avis."),
        ("lese", "leser", 0.6, 0, "Han pleier å leser avis."),
        ("lese", "skrive", 0.6, None, "Han pleier å skrive avis."),
        ("avis", "avisen", 0.6, None, "Han pleier å lese avisen."),
    ],
)
def test_only_the_likelier_of_two_fixes_for_one_error_stays(rules, old, new, confidence, group, expected):
    text = "Han pleier og lese avis."
    [[hit]] = rules.propose([text])
    other = Candidate(Edit(text.index(old), text.index(old) + len(old), new), confidence)
    hit.group = other.group = group
    passage = Passage(text, 0, [hit, other], [])
    drop_second_fixes(passage, rules)
    assert apply_edits(text, [it.edit for it in passage.live]) == expected
