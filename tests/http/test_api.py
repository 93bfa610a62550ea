import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from korrektur.registry import TAGS
from support.service import corrected, marked

ENGLISH, ENGLISH_FIXED = "My sister have two cats.", "My sister has two cats."
BOKMAAL, BOKMAAL_FIXED = "Vi har kjøpt en nytt hus i byen.", "Vi har kjøpt et nytt hus i byen."
NYNORSK = "Eg veit ikkje kva dei heiter, men eg skal spørje nokon i morgon."
TYPO = "I will recieve the letter tomorrow."


def test_a_match_has_every_field_of_the_specification(service):
    text = f"Look 😀👩‍👩‍👧 at this.\r\n\r\nWe live in a small town by the sea, far from here 🙂. {ENGLISH}"
    answer = service.check(text, language="en-US")
    (match,) = (it for it in answer["matches"] if it["rule"]["id"] == "R:VERB:SVA")
    assert answer["software"].keys() >= {"name", "version", "buildDate", "apiVersion"}
    assert answer["language"]["code"] == answer["language"]["detectedLanguage"]["code"] == "en-US"
    assert marked(text, match) == marked(match["context"]["text"], match["context"]) == "have"
    assert (match["replacements"][0], match["sentence"]) == ({"value": "has"}, ENGLISH)
    assert match["message"] and match["shortMessage"] and match["rule"]["description"]
    assert (match["rule"]["issueType"], match["rule"]["category"]["id"]) == ("grammar", "GRAMMAR")
    start, end = answer["sentenceRanges"][-1]
    assert marked(text, {"offset": start, "length": end - start}) == ENGLISH


def test_parameters_come_in_the_query_or_the_body_whatever_its_type(service):
    expected, client = service.matches(ENGLISH), service.client
    as_json = {"Content-Type": "application/json"}
    for response in (
        client.get("/v2/check", params={"language": "en", "text": ENGLISH}),
        client.post("/v2/check?language=en&c=1", data={"text": ENGLISH, "useragent": "test"}),
        client.post("/v2/check", content=f"language=en&text={ENGLISH}", headers=as_json),
        service.post(data=json.dumps({"text": ENGLISH, "metaData": {}})),
    ):
        assert response.json()["matches"] == expected != []


def test_each_listed_language_can_be_asked_for(service):
    listed = service.client.get("/v2/languages").json()
    assert {it["longCode"] for it in listed} >= {*TAGS, "no", "nb-NO", "en-AU"}
    for language in listed:
        assert service.check("", language=language["longCode"])["matches"] == []


@pytest.mark.parametrize("code", ["auto", "nb", "no", "nb-NO", "no-NO"])
def test_each_standard_is_checked_by_its_own_norm_and_german_is_left_alone(service, code):
    german = "Der Zug fährt früh, also sollten wir heute packen."
    page = f"Jeg vet ikke hva de heter. {{}}\n\n{{}}\n\n{german}"
    answer = service.check(text := page.format(BOKMAAL, NYNORSK.replace("ikkje", "ikke")), language=code)
    assert corrected(text, answer["matches"]) == page.format(BOKMAAL_FIXED, NYNORSK)
    assert [(it["from"], it["to"]) for it in answer["ignoreRanges"]] == [(text.index(german), len(text))]


@pytest.mark.parametrize(
    ("parameters", "word"),
    [
        ({"language": "en"}, "colour"),
        ({"language": "en-CA"}, "colour"),
        ({"language": "en-US"}, "color"),
        ({"language": "auto", "preferredVariants": "de-DE, en-US"}, "color"),
    ],
)
def test_a_region_chooses_the_spelling(service, parameters, word):
    text = "I like the colour of your new house."
    assert corrected(text, service.matches(text, **parameters)) == text.replace("colour", word)


def test_the_mother_tongue_chooses_the_language_of_explanations(service):
    assert "“" in service.matches(BOKMAAL, language="nb", motherTongue="en-GB")[0]["message"]
    assert "«" in service.matches(BOKMAAL, language="nb", motherTongue="pl")[0]["message"]


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({}, ["have", "recieve"]),
        ({"disabledRules": "R:VERB:SVA,WHITESPACE_RULE"}, ["recieve"]),
        ({"disabledRules": "KORREKTUR_SPELLER_RULE"}, ["have"]),
        ({"disabledRules": "MORFOLOGIK_RULE_EN_US"}, ["have"]),
        ({"disabledCategories": "TYPOS"}, ["have"]),
        ({"enabledOnly": "true", "enabledCategories": "TYPOS"}, ["recieve"]),
        ({"mode": "allButTextLevelOnly"}, ["have", "recieve"]),
        ({"mode": "textLevelOnly"}, []),
    ],
)
def test_rules_are_chosen(service, parameters, expected):
    text = f"{ENGLISH} {TYPO}"
    assert [marked(text, it) for it in service.matches(text, **parameters)] == expected


def test_a_typo_is_coloured_as_one(service):
    (match,) = service.matches(TYPO)
    assert (match["rule"]["issueType"], match["type"]["typeName"]) == ("misspelling", "UnknownWord")


@pytest.mark.parametrize(
    ("parts", "fixed"),
    [
        (
            [("<p>",), "😀 My sister ", ("<b>",), "have", ("</b>",), " two cats."],
            "<p>😀 My sister <b>has</b> two cats.",
        ),
        (["I will ", ("<b>",), "re", ("</b>",), "cieve the letter."], "I will <b>re</b>ceive the letter."),
        (["Cats", ("</h1><p>", "\n\n"), ENGLISH], f"Cats</h1><p>{ENGLISH_FIXED}"),
        (["My sister", ("\n  ", " "), "have two cats."], "My sister\n  has two cats."),
        (["We recieve ", ("$x$", "teh valu"), " by mail."], "We receive $x$ by mail."),
        ([("<code>teh</code>",), ("", ""), ENGLISH], f"<code>teh</code>{ENGLISH_FIXED}"),
        (["\ud83d", "\n\n", ENGLISH], f"\ud83d\n\n{ENGLISH_FIXED}"),
    ],
    ids=range(7),
)
def test_markup_is_counted_and_never_harmed(service, parts, fixed):
    assert corrected(*service.annotated(*parts)) == fixed


def test_no_fix_removes_markup_that_reads_as_a_space(service):
    source, matches = service.annotated(
        "We went to", ("<br>", " "), "the", ("<br>", " "), "the", ("<br>", " "), "shop."
    )
    assert matches
    assert corrected(source, matches).count("<br>") == 3


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"text": "a", "data": '{"text": "a"}'},
        {"text": "a", "language": ""},
        {"text": "a", "language": "de-DE"},
        {"text": "a", "language": "se"},
        {"text": "a", "enabledOnly": "true"},
        {"text": "a", "disabled": "X"},
        {"text": "a", "mode": "some"},
        *({"data": it} for it in ("{", "[]", "[" * 5000, '{"text": 1}', '{"annotation": [1]}', '{"annotation": {}}')),
        {"data": '{"annotation": [{"text": "a", "markup": "b"}]}'},
        {"data": '{"annotation": [{"text": "a", "interpretAs": "b"}]}'},
    ],
    ids=lambda it: str(it)[:50],
)
def test_a_wrong_request_gets_a_plain_error(service, parameters):
    response = service.post(**parameters)
    assert (response.status_code, response.text[:7]) == (400, "Error: ")


@pytest.mark.parametrize("code", ["nn", "nn-NO"])
def test_a_client_can_ask_for_nynorsk(service, code):
    answer = service.check(text := "Han vet ikke.", language=code)
    assert corrected(text, answer["matches"]) == "Han veit ikkje."
    assert answer["language"]["code"] == "nn"


def test_concurrent_writers_get_their_own_answers(service):
    texts = [f"{'😀' * number}\n\nWe recieve {number + 2} letters." for number in range(24)]
    with ThreadPoolExecutor(len(texts)) as pool:
        for text, matches in zip(texts, pool.map(service.matches, texts), strict=True):
            assert corrected(text, matches) == text.replace("recieve", "receive")
    checked = service.metric("korrektur_sentences_total")
    service.matches(texts[3])
    assert service.metric("korrektur_sentences_total") == checked > 0


def test_odd_sentences_disable_no_model(service):
    sentences = [
        "",
        " ",
        "a\nb\0c",
        "  two  spaces ",
        "\u200b",
        "\u0301",
        "." * 300,
        "\ufffc",
        "<mask> </s> <extra_id_0>",
    ]
    for language in ("en", "nb"):
        answer = service.client.post("/korrektur/v1/sentences", json={"language": language, "sentences": sentences})
        assert len(answer.json()["candidates"]) == len(sentences)
    assert service.client.get("/health").json() == {"status": "ok", "missing": []}
