"""The small words of both standards, which the lexicons list without their forms."""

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
        *("ein ei eit -", "ein ei eitt -", "éin éi eitt -", "den den det dei", "denne denne dette desse"),
        *("nokon noka noko nokre", "ingen inga inkje ingen", "kvar kvar kvart -", "annan anna anna andre"),
        "eigen eiga eige eigne",
    )
]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


OBJECT_FORMS = {"jeg": "meg", "du": "deg", "han": "ham", "hun": "henne", "vi": "oss", "de": "dem"}
OBJECT_FORMS |= {"eg": "meg", "ho": "henne", "me": "oss"}
THIRD_PERSON = _words("den det de dem dei")
REFLEXIVE_POSSESSIVES = _words("sin si sitt sine")
OTHERS_POSSESSIVES = _words("hans hennes deres dens dets hennar deira")
POSSESSIVES = (
    REFLEXIVE_POSSESSIVES | OTHERS_POSSESSIVES | _words("min mi mitt mine din di ditt dine vår vårt våre dykkar")
)
REFLEXIVES = {"jeg": "meg", "eg": "meg", "du": "deg", "vi": "oss", "me": "oss", "dere": "dere"}
REFLEXIVES |= dict.fromkeys(("han", "hun", "ho", "de", "dei", "man"), "seg")
ARTICLES = _words("en ei et ein eit")
DEMONSTRATIVES = _words("den det de denne dette disse dei desse")
SINGULAR_QUANTIFIERS = ARTICLES | _words("én ett hver hvert enhver ethvert éin eitt kvar kvart")
PLURAL_QUANTIFIERS = _words("mange flere begge disse to tre fire fem seks sju syv åtte ni ti elleve tolv tjue hundre")
PLURAL_QUANTIFIERS |= _words("fleire desse nokre")
MODALS = _words("kan kunne skal skulle vil ville må måtte bør burde")
PERFECT_AUXILIARIES = _words("har hadde ha")
COPULAS = _words(
    "er var være vært blir ble bli blitt virker virket vere vera vore vert vart blei verte verta vorte verkar"
)
DEGREE_WORDS = _words("mer mere meir mest")
SUBJUNCTIONS = _words("at som fordi hvis dersom når da om mens siden ettersom før enda skjønt viss då medan sidan")
QUESTION_WORDS = _words("hva hvem hvor hvordan hvorfor kva kven kvar kor korleis kvifor")
SENTENCE_ADVERBS = _words(
    "ikke aldri alltid ofte oftest sjelden også bare kanskje nesten jo nok vel gjerne egentlig faktisk dessverre "
    "heldigvis sikkert neppe knapt fortsatt fremdeles allerede ennå likevel derfor vanligvis virkelig heller alltids "
    "selvfølgelig selvsagt sannsynligvis antakelig antagelig muligens trolig endelig snart stadig absolutt altså "
    "ikkje òg berre eigentleg framleis allereie enno difor vanlegvis verkeleg sjølvsagt truleg endeleg sjeldan"
)


def are_forms_of_one_determiner(first: str, second: str) -> bool:
    return any(first in row and second in row for row in _DETERMINERS)


def agreements_of(determiner: str) -> set[str]:
    """What its noun can be. Nothing, if it is no determiner."""
    return {name for row in _DETERMINERS for name, form in zip(AGREEMENTS, row, strict=True) if form == determiner}
