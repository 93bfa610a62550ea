import pytest

from korrektur.edits import Edit
from support.commands import run


@pytest.mark.parametrize(
    ("code", "before", "old", "new", "after", "is_taste"),
    [
        ("en", "In the spring of 1998", "", ",", " we moved north.", True),
        ("en", "Last year", "", ",", " we moved north.", True),
        ("en", "We rang twice", "", ",", " but nobody came.", True),
        ("en", "They sell apples, pears", "", ",", " and plums.", True),
        ("en", "We must ", "purchase", "buy", " a ladder.", True),
        ("en", "However", "", ",", " we stayed.", False),
        ("en", "On the other hand", "", ",", " it is cheap.", False),
        ("en", "If it rains", "", ",", " we will stay.", False),
        ("en", "Please ", "make", "do", " your homework.", False),
        ("en", "I never ", "loose", "lose", " my keys.", False),
        ("nb", "Vi ble hjemme", "", ",", " fordi det regnet.", True),
        ("nb", "Vi ringte to ganger", "", ",", " men ingen kom.", False),
        ("nb", "Hvis det regner", "", ",", " blir vi hjemme.", False),
    ],
)
def test_what_is_taste(languages, code, before, old, new, after, is_taste):
    language, sentence = languages[code], before + old + after
    (edit,) = language.annotator.annotate(sentence, [Edit(len(before), len(before + old), new)])
    assert language.explainer.classify(sentence, edit, [])[1] == is_taste


def test_taste_is_off_until_it_is_asked_for(stored_models, tmp_path):
    text = "During the summer months many people visits the island.\n"
    plain = run("correct", "--language", "en", stdin=text, cwd=tmp_path).stdout
    (tmp_path / "korrektur.toml").write_text("taste = true")
    tasteful = run("correct", "--language", "en", stdin=text, cwd=tmp_path).stdout
    assert plain == "During the summer months many people visit the island.\n"
    assert tasteful == "During the summer months, many people visit the island.\n"
    assert "a matter of taste." in run("check", stdin=text, cwd=tmp_path).stdout
