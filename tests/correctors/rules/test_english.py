"""The English rules and the common ones, with the real lexicon."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.correctors.rules.book import lines_of
from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import builtin_folder
from korrektur.words.tokens import PICTURE

MENDED = """
The road gets more wide, then ends. | The road gets wider, then ends.
Tea is more cheap than coffee. | Tea is cheaper than coffee.
It was the most cold night. | It was the coldest night.
The girl which has the key left. | The girl who has the key left.
He took everything what we had. | He took everything that we had.
Two years ago, we move to Leeds. | Two years ago, we moved to Leeds.
Last night I go out. | Last night I went out.
Our invoices is late. | Our invoices are late.
Stop if the old pumps has failed. | Stop if the old pumps have failed.
Those ￼ was empty. | Those ￼ were empty.
We compute the the ￼ largest values. | We compute the ￼ largest values.
It prints all all events. | It prints all events.
Old builds could been removed. | Old builds could be removed.
It is small and should been kept. | It is small and should be kept.
It is a a shame. | It is a shame.
Look in the in the drawer. | Look in the drawer.
Thanks for the update , which I'll read. | Thanks for the update, which I'll read.
Call ￼ , then wait,please. | Call ￼, then wait, please.
It rained,, so we left.. | It rained, so we left.
It was late ( very late) that day. | It was late (very late) that day.
It was late (very late ) that day. | It was late (very late) that day.
We left early.The bus was full. | We left early. The bus was full.
THe bus is late again. | The bus is late again.
It sends a HTTP request and an URL. | It sends an HTTP request and a URL.
It took a hour on an one-way street. | It took an hour on a one-way street.
A 8-bit value and an 32-bit one. | An 8-bit value and a 32-bit one.
She met a Italian and an European. | She met an Italian and a European.
He is a honest man. | He is an honest man.
On the 21th it cost 20$. | On the 21st it cost $20.
It cost $30 dollars. | It cost $30.
I dont think it’s over. | I don’t think it’s over.
On monday i think we study english. | On Monday I think we study English.
The dog wagged it's tail, and its a good dog. | The dog wagged its tail, and it's a good dog.
It peaked my interest, case and point. | It piqued my interest, case in point.
She is reigning in her spending. | She is reining in her spending.
It depends of the weather. | It depends on the weather.
Despite of the rain, we discussed about it. | Despite the rain, we discussed it.
The childs need more informations. | The children need more information.
You could of asked. | You could have asked.
It is more then enough, and your welcome. | It is more than enough, and you're welcome.
They lost there own keys. | They lost their own keys.
This one is more faster than that. | This one is faster than that.
We can uses it, and have went there. | We can use it, and have gone there.
You need to setup the server every day. | You need to set up the server every day.
I did it my self with out alot of help. | I did it myself without a lot of help.
Use a 64 bit integer from a third party library. | Use a 64-bit integer from a third-party library.
Press a key on the key board. | Press a key on the keyboard.
Open the docu ment with th enext tool. | Open the document with the next tool.
"""
CORRECT = """
We need more young people.
Ask the teacher which is best.
It is a letter from a friend which was lost.
Last week I think it rained.
The United Nations has met. The news is good.
The physics is sound, and one of the pumps is new.
The series was short, because the data is old.
She had had enough, and knew that that was all.
It went on and on and on.
Let a equal b, where a is an integer and i is the index.
An SQL query, a SQL query, a NASA probe, an FBI agent, a UUID, an hour, a unit, a herb and an herb.
Plan A includes vitamin A and an x-ray.
Use the .NET runtime, or run ./configure in ../src.
The IDs and PCs run at 3 GHz.
Call foo(a,b) or os.Path from ￼.
It's a dog, and its owner knows it's late.
If it is larger, then we stop.
The 11th, 12th and 103rd cost $x + 2$ in all.
We could of course wait.
The setup is part of everyday life.
The fact is well known.
It was against his will, and May was cold.
What it does is use the cache.
Never write "alot" or "dont".
"""


@pytest.fixture(scope="module")
def rules(languages):
    return Rules(builtin_folder() / "en-rules", languages["en"].lexicon)


@pytest.mark.parametrize("line", lines_of(MENDED))
def test_an_error_is_mended(rules, line):
    source, target = line.split(" | ")
    assert apply_edits(source, [it.edit for it in rules.propose([source])[0]]) == target


@pytest.mark.parametrize("sentence", lines_of(CORRECT))
def test_correct_text_stays(rules, sentence):
    assert rules.propose([sentence]) == [[]]


@pytest.mark.parametrize(
    ("paragraph", "marks"),
    [
        ("It is late (or early. We left.", "("),
        ("It is late). We left.", ")"),
        ('He said "wait. We left.', '"'),
        ("He said “wait” and “go.", "“"),
        ('He left (at last. It was "late. Very late.") We slept.', ""),
        ("Choose a) tea or b) milk :) from [0, 1).", ""),
        ('A 12" record, and the sign "(".', ""),
        ('"A quotation that runs on into the next paragraph.', ""),
    ],
)
def test_a_mark_without_a_partner_gets_a_note(rules, paragraph, marks):
    notes = rules.unclosed(paragraph)
    assert "".join(paragraph[it.edit.start : it.edit.end] for it in notes) == marks
    assert all(it.is_suspect and apply_edits(paragraph, [it.edit]) == paragraph for it in notes)


@pytest.mark.parametrize(
    ("sentence", "mended"),
    [
        (f"{PICTURE} He have left.", f"{PICTURE} He has left."),
        (f"{PICTURE} {PICTURE} They is here.", f"{PICTURE} {PICTURE} They are here."),
        (f"{PICTURE} it have a try.", f"{PICTURE} it have a try."),
    ],
)
def test_a_sentence_starts_after_an_emoji_that_is_a_bullet(rules, sentence, mended):
    assert apply_edits(sentence, [it.edit for it in rules.propose([sentence])[0]]) == mended


def test_every_family_explains_itself_in_both_languages(rules):
    for name in rules.book.families:
        messages = {rules.explanation(name, "old", "new", language) for language in ("en", "nb")}
        assert len(messages) == 2
        assert not any("{" in message or "\n" in message for message in messages)


PIECES = [*" ".join(lines_of(MENDED)).split(), *'()",.?', "￼", "e\u0301", "İ", "😀", "^", "$"]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", "", "\u00a0"])), max_size=30))
def test_an_edit_changes_its_sentence_and_never_code(rules, pieces):
    sentence = "".join(word + space for word, space in pieces)
    for found in rules.propose([sentence])[0]:
        assert 0 <= found.edit.start <= found.edit.end <= len(sentence)
        edited = apply_edits(sentence, [found.edit])
        assert edited != sentence
        assert edited.count("￼") == sentence.count("￼")
