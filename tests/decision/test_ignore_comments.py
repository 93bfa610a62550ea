"""What a document's own comments hide, and what a list item is spared."""

import pytest

from korrektur.decision.preferences import Preferences
from korrektur.edits import Candidate, Edit
from korrektur.engine.engine import Engine
from korrektur.engine.pipeline import SentencePipeline
from korrektur.progress import silent
from korrektur.settings import Settings

ENGINE = Engine(Settings(), silent).configured(Settings(language="en"), Preferences())
ERRORS = {"have": ("has", "R:VERB:SVA"), "wombles": ("wobbles", "R:SPELL")}
LINE = "She have two wombles."


def candidates(sentence):
    places = ((sentence.find(word), word) for word in ERRORS if word in sentence)
    edits = [Edit(at, at + len(word), ERRORS[word][0], type=ERRORS[word][1]) for at, word in places]
    stop = [] if sentence.endswith(".") else [Edit(len(sentence), len(sentence), ".", type="M:PUNCT")]
    return [Candidate(edit, 0.99) for edit in edits + stop]


@pytest.fixture
def fixes(monkeypatch):
    monkeypatch.setattr(SentencePipeline, "candidates", lambda _, sentences: list(map(candidates, sentences)))
    return lambda text, name="a.md": " ".join(it.replacement for it in ENGINE.check(text, ENGINE.reader(name)))


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("korrektur: ignore-next-line R:VERB:SVA", "wobbles has wobbles"),
        ("korrektur: ignore-next-line spell -- a name", "has has wobbles"),
        ("korrektur: ignore-next-line SPELL VERB:SVA", "has wobbles"),
        ("korrektur: off spell, verb:sva", ""),
        ("korrektur: off SPELL", "has has"),
        ("korrektur: off SPELLING", "has wobbles has wobbles"),
        ("cspell:ignore first, Wombles", "has has"),
        ("spell-checker: words wombles", "has has"),
        ("LocalWords:  wombles", "has has"),
        ("cSpell:disable-next-line", "has has wobbles"),
        ("spellchecker: disable", "has has"),
        ("cspell:ignoreRegExp wombles", "has wobbles has wobbles"),
    ],
)
@pytest.mark.parametrize(("name", "syntax"), [("a.md", "<!-- {} -->"), ("a.tex", "% {}")])
def test_a_comment_hides_what_it_names(fixes, name, syntax, comment, expected):
    assert fixes(f"{syntax.format(comment)}\n{LINE}\n\n{LINE}\n", name) == expected


@pytest.mark.parametrize(
    ("off", "on", "expected"),
    [
        ("korrektur: off SPELL", "korrektur: on", "has has wobbles"),
        ("korrektur: off SPELL, VERB:SVA", "korrektur: on SPELL", "wobbles"),
        ("cspell:disable", "cspell:enable", "has has wobbles"),
    ],
)
def test_a_type_is_turned_on_again(fixes, off, on, expected):
    assert fixes(f"# {off}\n\n# {LINE}\n\n# {on}\n\n# {LINE}\n", "a.py") == expected


def test_cspell_is_obeyed_wherever_it_stands(fixes):
    assert fixes(f"{LINE}\n\ncspell:ignore wombles\n", "a.txt") == "has"
    assert fixes(f"---\ncSpell:ignore: wombles\n---\n{LINE}\n") == "has"
    assert fixes(f"{LINE} <!-- cspell:disable-line -->\n\n{LINE}\n") == "has has wobbles"


def test_a_list_item_gets_no_full_stop(fixes):
    assert fixes("- It leaks. Someone reads the data, e.g. by [listening](a.md)\n- It breaks\n") == ""
    assert fixes("Someone reads the data\n") == "."
