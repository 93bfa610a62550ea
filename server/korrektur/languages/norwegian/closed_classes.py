"""Bokmål's small words, which the lexicon lists without their forms."""

MASCULINE, FEMININE, NEUTER, PLURAL = AGREEMENTS = ("masculine", "feminine", "neuter", "plural")

# One form for each of `AGREEMENTS`; "-" where there is none.
_DETERMINERS = [
    row.split()
    for row in (
        *("en ei et -", "en ei ett -", "én éi ett -", "den den det de", "denne denne dette disse"),
        *("min mi mitt mine", "din di ditt dine", "sin si sitt sine", "vår vår vårt våre"),
        *("noen noen noe noen", "ingen ingen intet ingen", "all all alt alle", "hver hver hvert -"),
        *("enhver enhver ethvert -", "annen anna annet andre", "egen egen eget egne"),
        *("hvilken hvilken hvilket hvilke", "slik slik slikt slike", "sånn sånn sånt sånne"),
    )
]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


OBJECT_FORMS = {"jeg": "meg", "du": "deg", "han": "ham", "hun": "henne", "vi": "oss", "de": "dem"}
THIRD_PERSON = _words("den det de dem")
REFLEXIVE_POSSESSIVES = _words("sin si sitt sine")
OTHERS_POSSESSIVES = _words("hans hennes deres dens dets")
POSSESSIVES = REFLEXIVE_POSSESSIVES | OTHERS_POSSESSIVES | _words("min mi mitt mine din di ditt dine vår vårt våre")
REFLEXIVES = {"jeg": "meg", "du": "deg", "vi": "oss", "dere": "dere"} | dict.fromkeys(
    ("han", "hun", "de", "man"), "seg"
)
ARTICLES = _words("en ei et")
DEMONSTRATIVES = _words("den det de denne dette disse")
SINGULAR_QUANTIFIERS = ARTICLES | _words("én ett hver hvert enhver ethvert")
PLURAL_QUANTIFIERS = _words("mange flere begge disse to tre fire fem seks sju syv åtte ni ti elleve tolv tjue hundre")
MODALS = _words("kan kunne skal skulle vil ville må måtte bør burde")
PERFECT_AUXILIARIES = _words("har hadde ha")
COPULAS = _words("er var være vært blir ble bli blitt virker virket")
DEGREE_WORDS = _words("mer mere mest")
SUBJUNCTIONS = _words("at som fordi hvis dersom når da om mens siden ettersom før enda skjønt")
QUESTION_WORDS = _words("hva hvem hvor hvordan hvorfor")
SENTENCE_ADVERBS = _words(
    "ikke aldri alltid ofte oftest sjelden også bare kanskje nesten jo nok vel gjerne egentlig faktisk dessverre "
    "heldigvis sikkert neppe knapt fortsatt fremdeles allerede ennå likevel derfor vanligvis virkelig heller alltids "
    "selvfølgelig selvsagt sannsynligvis antakelig antagelig muligens trolig endelig snart stadig absolutt altså"
)


def are_forms_of_one_determiner(first: str, second: str) -> bool:
    return any(first in row and second in row for row in _DETERMINERS)


def agreements_of(determiner: str) -> set[str]:
    """What its noun can be. Nothing, if it is no determiner."""
    return {name for row in _DETERMINERS for name, form in zip(AGREEMENTS, row, strict=True) if form == determiner}
