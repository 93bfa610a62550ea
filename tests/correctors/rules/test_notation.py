"""The notation of rule files, tried on small files of its own."""

import pytest

from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import apply_edits
from korrektur.errors import KorrekturError

FAMILY = """
[words]
pet = "cat dog"
[rules.trial]
type = "OTHER"
precision = 0.9
message = { en = "Trial. {change}", nb = "Prøve. {change}" }
"""


@pytest.fixture
def rules_of(tmp_path, languages):
    def rules_of(text):
        (tmp_path / "trial.rules.toml").write_text(FAMILY + text, encoding="utf-8")
        return Rules(tmp_path, languages["en"].lexicon)

    return rules_of


@pytest.mark.parametrize(
    ("phrase", "source", "old", "new", "error_type"),
    [
        ("case and point -> case in point", "A case and point.", "and", "in", "R:OTHER"),
        ("[peak*] my interest -> pique*", "It peaks my interest.", "peaks", "piques", "R:OTHER"),
        ("[peak*] my interest -> pique*", "Peaking My Interest Again", "Peaking", "Piquing", "R:OTHER"),
        ("despite of -> despite", "Despite of ￼, it ran.", "of ", "", "U:OTHER"),
        ("[listen] @pet -> listen to", "We listen cat talk.", "", " to", "M:OTHER"),
        ("can not? [<verb.past>] -> {1:verb.base}", "We can not went.", "went", "go", "R:OTHER"),
        ("dont -> don't", "It’s that I dont.", "dont", "don’t", "R:OTHER"),
        ("dont -> don't", "DONT DO THAT", "DONT", "DON'T", "R:OTHER"),
        ("^ [well known] !@pet -> {1}-{2}", "Well known facts.", "Well known", "Well-known", "R:OTHER"),
    ],
)
def test_a_phrase_gives_the_smallest_edit(rules_of, phrase, source, old, new, error_type):
    [[found]] = rules_of(f'phrases = "{phrase}"').propose([source])
    edit = found.edit
    assert (source[edit.start : edit.end], edit.replacement, edit.type) == (old, new, error_type)
    assert (found.rule, found.confidence) == ("trial", 0.9)


@pytest.mark.parametrize(
    "source", ["We met Dont there.", "Run --dont or a.dont now.", 'Never write "dont".', "I dont care."]
)
def test_names_code_cited_words_and_exceptions_stay(rules_of, source):
    rules = rules_of('phrases = "dont -> do not"\nexceptions = "[dont] care"')
    assert rules.propose(["I dont."]) != [[]]
    assert rules.propose([source]) == [[]]


def test_a_pattern_asks_the_lexicon(rules_of):
    rules = rules_of(r"""patterns = [{ find = '(\w+)\+(\w+)', put = "{1}{2}", where = { "{1}{2}" = "<noun>" } }]""")
    source = "A note+book and a note+cat."
    assert apply_edits(source, [it.edit for it in rules.propose([source])[0]]) == "A notebook and a note+cat."


def test_the_message_is_in_the_readers_language(rules_of):
    rules = rules_of("")
    assert rules.explanation("trial", "{a}", "b", "en") == "Trial. Write “b”, not “{a}”."
    assert rules.explanation("trial", "of ", "", "nb") == "Prøve. Fjern «of»."


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('phrases = "no arrow"', "needs “->”"),
        ('phrases = "@pets -> x"', "@pets"),
        ('phrases = "!cat -> x"', "no word to look for"),
        ('patterns = [{ find = "(", put = "" }]', "valid find"),
        ('phrase = "a -> b"', "wrong or missing key"),
        ("phrases = ", "trial.rules.toml"),
    ],
)
def test_a_faulty_file_is_explained(rules_of, text, complaint):
    with pytest.raises(KorrekturError, match=complaint):
        rules_of(text)
