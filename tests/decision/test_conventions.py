"""A project's terms, British and American spelling, and mixed forms. Only the last tests need the models."""

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.decision.preferences import Preferences
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.engine.engine import Engine
from korrektur.engine.pipeline import SentencePipeline
from korrektur.engine.pipeline_base import Examined
from korrektur.engine.why import Fate, account_for
from korrektur.errors import KorrekturError
from korrektur.progress import silent
from korrektur.settings import Settings
from korrektur.state.rejections import Rejection

ENGINE = Engine(Settings(), silent)
# What the models would propose, whatever the document.
PROPOSED = {
    "labeld": {"labeled": 0.9},
    "travelng": {"traveling": 0.4, "travelling": 0.3},
    "Organizaton": {"Organization": 0.9},
    "organizaton": {"organization": 0.9},
    "Githbu": {"Github": 0.9},
    "Zorbflow": {"Workflow": 0.9},
    "Zorbflw": {"Zorbflw": 0.0},
    "allow list": {"allowlist": 0.9},
    "data base": {"database": 0.9},
    "bokn": {"boken": 0.9},
}


def proposed(sentence):
    return [
        Candidate(Edit(at, at + len(old), new, type="R:SPELL"), confidence, is_suspect=" " not in old)
        for old, fixes in PROPOSED.items()
        if (at := sentence.find(old)) >= 0
        for new, confidence in fixes.items()
    ]


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr(SentencePipeline, "examine", lambda _, texts: [Examined(proposed(it), []) for it in texts])


def engine(preferences=None, **settings):
    return ENGINE.configured(Settings(**{"language": "en", **settings}), preferences or Preferences())


def check(text, name="a.md", preferences=None, **settings):
    own = engine(preferences, **settings)
    return own.check(text, own.reader(name))


def shown(text, **options):
    """A warning as "old>new", and a note as "old?new"."""
    return " ".join(
        f"{it.original}>{it.replacement}" if it.is_fixable else f"{it.original}?{it.alternatives[0].replacement}"
        for it in check(text, **options)
    )


TERMS = {
    "Github": "GitHub",
    "javascript": "JavaScript",
    "whitelist": "allow list",
    "log into": "sign in to",
    "Internet": "internet",
    "NPM": "npm",
    "Node": "Node.js",
    "Code": "VS Code",
    "C#": "C♯",
    "OSX": "macOS",
    ".Net": ".NET",
    "degrees": "°",
    "python": "Python",
    "zorb flow": "Zorbflow",
    "kubernets": "Kubernetes",
    "user's guide": "manual",
}


@pytest.mark.usefixtures("no_models")
class TestTerms:
    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            ("It is on Github, in Github's own Github-hosted space.", " ".join(["Github>GitHub"] * 3)),
            ("We like GitHub, github and GITHUB.", ""),
            ("Javascript, javascript, JAVASCRIPT and JavaScript.", "Javascript>JavaScript javascript>JavaScript"),
            (
                "Whitelist the whitelist. NO WHITELIST.",
                "Whitelist>Allow list whitelist>allow list WHITELIST?ALLOW LIST",
            ),
            ("Please log\ninto the site, and blog into the night.", "log\ninto>sign\nin to"),
            ("# Editing the Whitelist", "Whitelist>Allow List"),
            ("Internet access means the Internet.", "Internet>internet"),
            ("NPM is fast. OSX is not.", "NPM>npm OSX>macOS"),
            ("Run Node, or Node.js, in Code or VS Code.", "Node>Node.js Code>VS Code"),
            ("It is in C#, and not in C.", "C#>C♯"),
            ("Net gains of .Net are in degrees here.", ".Net>.NET degrees>°"),
            ("Read the user’s guide.", "user’s guide>manual"),
            ("- python is a language", "python>Python"),
            ("Use kubernets, kubernets and kubernets.", " ".join(["kubernets>Kubernetes"] * 3)),
            ("See `Github`, Github.com, @Github, my_Github, <https://a.org/Github> and https://a.org/b-Github.", ""),
            ("She said “put it on Github first” to me.", "Github?GitHub"),
            ("Ask the Whitelist Team about src/Github now.", "Whitelist?Allow list Github?GitHub"),
        ],
    )
    def test_a_wrong_form_is_found_in_prose(self, text, expected):
        assert shown(text, terms=TERMS) == expected

    def test_the_message_names_both_forms_in_the_language_of_the_text(self):
        english, norwegian = (check("Github.", language=it, terms=TERMS)[0] for it in ("en", "nb"))
        assert (english.type, english.message) == ("R:TERM", "This project writes “GitHub”, not “Github”.")
        assert norwegian.message == "Dette prosjektet skriver «GitHub», ikke «Github»."

    def test_a_right_form_is_known_and_is_the_fix_for_a_slip(self):
        text = "Zorbflow has an allow list.\n\nZorbflw is on Githbu."
        assert shown(text.split("\n")[0]) == "Zorbflow>Workflow allow list>allowlist"
        assert shown(text, terms=TERMS) == "Zorbflw>Zorbflow Githbu>GitHub"

    def test_a_term_outranks_the_region(self):
        assert shown("The color is a colour.", language="en-GB", terms={"colour": "color"}) == "colour>color"

    @pytest.mark.parametrize(
        ("table", "message"),
        [
            (["Github"], "terms: it must be a table from a wrong form to the right one"),
            ({"Node": {"JS": "Node.js"}}, 'needs quotation marks, as in "Node.JS"'),
            ({"very": ""}, "'very' needs one right form"),
            ({"a": ["b", "c"]}, "'a' needs one right form"),
            ({"!": "."}, "'!' is not a word"),
            ({"Git": "Git"}, "'Git' is given as its own right form"),
            ({"a": "b", "b": "a"}, "'b' is the right form of 'a', but is also listed as wrong"),
            ({"a": "b\x1b"}, "must be plain text"),
        ],
    )
    def test_a_wrong_table_is_explained(self, table, message):
        with pytest.raises(KorrekturError, match=message):
            Settings().updated({"terms": table}, "korrektur.toml")


@pytest.mark.usefixtures("no_models")
class TestRegions:
    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            ("Colors fade at the center, and colors run.", "Colors>Colours center>centre colors>colours"),
            ("We analyze a neighbor's gray-green model.", "analyze>analyse neighbor>neighbour gray>grey"),
            ("We organize it and optimize it.", ""),
            ("We organise it, realise it and optimize it.", "optimize?optimise"),
            ("We organize it and colorize it.", "colorize>colourize"),
            ("The program, meter, license, practice, check, tire, disk, draft, story and curb are in analyses.", ""),
            ("It has sulfur, and it is 2 kilometers long.", "kilometers>kilometres"),
            ("It was bombed at Pearl Harbor. Center for Disease Control staff saw the COLOR flag.", ""),
            ("Gray showed it first.\n\n# Color Models", "Gray?Grey Color?Colour"),
            ("He wrote “the color is fine. The center is not” and ‘it's my favorite’ there.", ""),
            ("Set `color`, color=red, --color, a.color, color() and text_color.", ""),
            ("It is labeld, and we are travelng.", "labeld>labelled travelng>travelling"),
            ("We organise the organizaton.", "organizaton>organisation"),
            ("We organise the World Health Organizaton.", "Organizaton>Organization"),
        ],
    )
    def test_british(self, text, expected):
        assert shown(text, language="en-GB") == expected

    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            ("We organise a cancelled programme.", "organise>organize cancelled>canceled programme>program"),
            ("The licence covers a tyre and a cheque.", "licence>license tyre>tire cheque>check"),
            ("We advise an exercise in dialogue, with a catalogue of analyses.", ""),
            ("The Labour Party won. Labour Party members cheered.", ""),
        ],
    )
    def test_american(self, text, expected):
        assert shown(text, language="en-US") == expected

    def test_the_document_outranks_the_setting_and_each_part_has_its_own_spelling(self):
        text = "---\nlang: en-US\n---\nA colour.\n\n<!-- korrektur: language=en-GB -->\n\nA center."
        assert shown(text, language="en-GB") == "colour>color center>centre"
        assert check(text)[0].message == "American English has “color”, not “colour”."

    @pytest.mark.parametrize(
        ("name", "text"),
        [
            ("a.tex", "It says ``the color is gray'' in the center."),
            ("a.tex", "\\begin{quote}\nThe color is gray.\n\\end{quote}\nIt is in the center."),
            ("a.md", "> The color is gray.\n\nIt is in the center."),
            ("a.html", "<blockquote>The color is gray.</blockquote><p>It is in the center."),
            ("a.txt", "> The color is gray.\n\nIt is in the center."),
        ],
    )
    def test_a_quotation_keeps_its_spelling(self, name, text):
        assert shown(text, name=name, language="en-GB") == "center>centre"


@pytest.mark.usefixtures("no_models")
class TestMixes:
    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            ("The colour, the colours and the color.", "color?colour"),
            ("The color is a colour.", "colour?color"),
            ("One colour and two colours.\n\nThree colors, four colors and five colors.", "colour?color"),
            ("The neighbour's favourite colour is in the center.", "center?centre"),
            ("We organise it, realise it and optimize it.", "optimize?optimise"),
            ("The colour is in the center.", ""),
            ("We organize the colour of the centre.", ""),
            ("We organise it, so it is organised and organized.", "organized?organised"),
            ("A data set is in two datasets and a dataset.", "data set?dataset"),
            ("Send an e-mail, an e-mail and an email.", "email?e-mail"),
            ("A catalog, a catalog and a catalogue.", "catalogue?catalog"),
            ("A catalog, a catalogue and a catalogue.", "catalog?catalogue"),
            ("The color of a catalogue.", ""),
            ("The programme runs a program, and a metre of tyre can tire a meter.", ""),
            ("We set up the setup every day, and re-sign or resign.", ""),
            ("The colour of the World Health Organization is organised as “a color”.", ""),
            ("The colour is fine.\n\n<!-- korrektur: off -->\n\nThe color is a color.", ""),
            ("The colour is labeld.", "labeld>labelled"),
            ("The colour, a color, is labeld.", "color?colour labeld>labelled"),
            ("The color is labeld.", "labeld>labeled"),
            ("We organize what is labeld.", "labeld>labeled"),
        ],
    )
    def test_english(self, text, expected):
        assert shown(text) == expected

    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            ("Boka er god. Jeg leste boka, og la boken bort.", "boken?boka"),
            ("Vi kom frem og gikk frem, men han kom ikke fram.", "fram?frem"),
            ("Hun kastet og kastet, og han kasta.", "kasta?kastet"),
            ("Barna så husene, og alle husene og husa.", "husa?husene"),
            ("Boka, sola og gata, og så avisen og avisa.", "avisen?avisa"),
            ("Boka ligger ved avisen, og hun kasta den fram og hoppet.", ""),
            ("Huset er et av husa, siden sida er lest.", ""),
            ("Boka er den bokn.", "bokn>boka"),
        ],
    )
    def test_bokmaal(self, text, expected):
        assert shown(text, language="nb") == expected

    def test_one_note_says_how_many_there_are(self):
        (note,) = check("A colour, a colour and a colour.\n\nA color and more colors.")
        assert (note.severity, note.type, note.replacement) == ("note", "R:VARIANT", "color")
        assert "“colour” elsewhere" in note.message
        assert "the first of 2 uses" in note.message


@pytest.mark.usefixtures("no_models")
@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("We like the Github site.", {"terms": TERMS}),
        ("We like the color here.", {"language": "en-GB"}),
        ("We like a colour as a color.", {}),
    ],
)
def test_each_passes_the_filters_like_any_candidate(text, settings):
    def stages(text, preferences=None):
        own = engine(preferences, **settings)
        entries = account_for(own.start(text, own.reader("a.md")))
        return [it.candidate.dropped_by for it in entries if isinstance(it, Fate)]

    (finding,) = check(text, **settings)
    rejection = Rejection.of("en", text, finding.context.edit, finding.context.offered)
    assert stages(text) == [""]
    assert stages(text, Preferences(rejections=[rejection])) == ["rejection"]
    assert stages(text, Preferences(disabled_types=[finding.type[2:]])) == ["disabled type"]
    assert not check(f"<!-- korrektur: ignore-next-line {finding.type} -->\n{text}", **settings)


@pytest.mark.usefixtures("no_models")
def test_a_draft_knows_the_spelling_of_the_whole_document():
    text = "The colour is a colour.\n\nThe other is red.\n"
    before = engine().start(text, engine().reader("a.md"))
    draft = before.draft(text.replace("red", "a color"))
    draft.step(10)
    assert [it.original for it in draft.findings()] == ["color"]


PIECES = "color colour Colors organize organise Github Node whitelist data set - / . “ ” ' * ` İ é ß"


@hypothesis.settings(max_examples=80)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", "\n\n", "\r\n"]), max_size=12).map("".join))
def test_one_round_of_fixes_leaves_no_warning(text):
    settings = {"language": "en-GB", "terms": {**TERMS, "organize": "arrange"}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SentencePipeline, "examine", lambda _, texts: [Examined([], []) for _ in texts])
        findings = check(text, **settings)
        assert all(text[it.start : it.end] == it.original for it in findings)
        assert not any(it.is_fixable for it in check(apply_edits(text, findings), **settings))


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("---\nlang: en-GB\n---\n", "labelled"),
        ("---\nlang: en-US\n---\n", "labeled"),
        ("It has a colour. ", "labelled"),
    ],
)
def test_the_models_fix_follows_the_document(checker, opening, expected):
    findings = checker.check(f"{opening}Each picture is labeld by hand.", filename="a.md")
    assert [it.replacement for it in findings] == [expected]
