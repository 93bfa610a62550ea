"""The Nynorsk rules of grammar, on sentences with one error and on right ones that look like them."""

import pytest
import regex

from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import builtin_folder

CHANGE = regex.compile(r"\[(?P<old>[^|]*)\|(?P<new>[^\]]*)\]")

ERRORS = [
    ("og-for-aa", "Dei prøver [og|å] skrive eit brev."),
    ("og-for-aa", "Det er vanskeleg [og|å] sove her."),
    ("missing-marker", "Han hatar [|å ]sove i telt."),
    ("bare-infinitive", "Vi må [å |]reise no."),
    ("infinitive", "Avgifta bør [blir|bli] fjerna."),
    ("participle", "Dei har [byggje|bygd] eit naust."),
    ("verb-second", "Difor [vi reiste|reiste vi] tidleg."),
    ("verb-second", "I morgon [ho byrjar|byrjar ho] på skulen."),
    ("indirect-question", "Eg hugsar ikkje kvifor [kom han|han kom] så seint."),
    ("adverb-in-clause", "Ring meg viss du [finn ikkje|ikkje finn] vegen."),
    ("plural-after-number", "Dei kjøpte fire [billett|billettar] til konserten."),
    ("past-time", "I fjor [reiser|reiste] vi til Spania."),
    ("question-mark", "Kvifor kom de så seint[.|?]"),
    ("double-definiteness", "Eg har lese denne [roman|romanen]."),
    ("pronoun-case", "Han ville danse med [du|deg]."),
    ("da-for-naar", "[Når|Då] eg var liten, budde vi i Bodø."),
    ("preposition", "Ho er interessert [på|i] musikk."),
    ("strong-verb", "Ho [syngde|song] i koret."),
    ("strong-verb", "Dei [gådde|gjekk] heim."),
    ("definite-phrase", "Vi sat i [ein|den] gamle bilen."),
    ("gender-ending", "Dei bygde om [systemen|systemet]."),
    ("possessive-in-subject", "Ho og borna [sine|hennar] kom seint."),
    ("present-ending", "Kommunen [organiserar|organiserer] turen."),
    ("present-ending", "Ho [vurderar|vurderer] saka."),
    ("irregular-comparison", "Broren min er [ungare|yngre] enn meg."),
]

RIGHT = [
    "Du treng ikkje kome.",
    "Kan de opne dørene?",
    "Han er ein flink redigerar.",
    "Har de henta pakkane?",
    "Den dagen vi reiste, regna det.",
    "Ho sa at ho kjem ikkje.",
    "Ho veit kva knappar dei skal trykkje på.",
    "Det får halde i denne omgang.",
    "Dei rodde med fire mann i båten.",
    "Laget har fremje av fiske som føremål.",
    "Kvar han bur, veit eg ikkje.",
    "Han kasta ballen og levde lenge.",
]


@pytest.fixture(scope="module")
def rules(languages):
    return Rules(builtin_folder() / "nn-rules", languages["nn"].lexicon)


@pytest.mark.parametrize(("rule", "line"), ERRORS)
def test_an_error_gets_one_fix(rules, rule, line):
    source, target = (CHANGE.sub(rf"\g<{side}>", line) for side in ("old", "new"))
    [[candidate], after] = rules.propose([source, target])
    assert (candidate.rule, apply_edits(source, [candidate.edit]), after) == (rule, target, [])


@pytest.mark.parametrize("sentence", RIGHT)
def test_a_right_sentence_is_left_alone(rules, sentence):
    assert rules.propose([sentence]) == [[]]


def test_the_rules_that_bokmaal_lends_are_explained_in_nynorsk(rules):
    assert [rule for rule, _ in ERRORS if "nn" not in rules.book.families[rule].message] == []
