"""The Bokmål rules, on sentences with one error and on right ones that look like them."""

import unicodedata

import pytest
import regex

from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import builtin_folder

CHANGE = regex.compile(r"\[(?P<old>[^|]*)\|(?P<new>[^\]]*)\]")

ERRORS = {
    "genitive-apostrophe": """
        [Styret's|Styrets] leder gikk av.
        Vi lånte [Kari’s|Karis] sykkel.
        Det står i [NRK's|NRKs] årsrapport.
        Dette er [Norge´s|Norges] største innsjø.
        Jeg fant [Anders's|Anders'] nøkler.
        Det er [barna's|barnas].
    """,
    "term-hyphen": """
        Legg bildet i [Galleri mappen|Galleri-mappen].
        Vi må endre [frontend koden|frontend-koden] først.
        Åpne \ufffc[ |-]mappen og lagre.
        \ufffc[ |-]kommandoen viser alt.
        Så endrer du \ufffc[ |-]verdien.
        Lag en \ufffc[ |-]funksjon.
        Vi oppfyller alle miljø[- |-]kravene.
    """,
    "ending-hyphen": """
        Hun slo av [PC'en|PC-en].
        Vi kjøpte to nye [TVer|TV-er].
    """,
    "abbreviation-hyphen": """
        Det følger av [FN pakten|FN-pakten].
        [NATO landene|NATO-landene] er enige.
        Last ned en [PDF fil|PDF-fil] her.
        Vi har fått nytt [IT system|IT-system].
        Han leder [HMS arbeidet|HMS-arbeidet].
        Les om [EU- direktivet|EU-direktivet].
        Regjeringen støtter [FN resolusjonen|FN-resolusjonen].
        Hun så en [tv serie|tv-serie].
        Send en [epost|e-post] til oss.
        Dette er regulert i [EU personvernforordningen|EU-personvernforordningen].
    """,
    "number-hyphen": """
        Huset er fra [1800 tallet|1800-tallet].
        En [17 åring|17-åring] vant løpet.
        Vi feiret [50 års jubileum|50-årsjubileum].
        Vi gikk i 17. [mai toget|mai-toget].
    """,
    "date": """
        Hun kom [3|3.] oktober.
        Vi åpner [1.juni|1. juni].
        Kurset går [4-6|4.–6.] mai.
        Loven kom [mars 15, 2020|15. mars 2020].
    """,
    "decimal-comma": """
        Prisene steg med [2.5|2,5] prosent.
        Det koster kr [19.90|19,90].
    """,
    "abbreviation-stop": """
        Ta med [f.eks|f.eks.] en bok.
        Det gjelder [bl. a.|bl.a.] skolen.
        Toget står [p.g.a.|pga.] snø.
        Det tar [ca|ca.] 20 minutter.
    """,
    "calendar-capital": """
        Vi ses på [Fredag|fredag].
        Hver [Mandag|mandag] trener hun.
        Han flyttet i [Januar|januar].
        Fristen er 1. [Mai|mai] hvert år.
        Vi drar til fjells i [Påsken|påsken].
    """,
    "nationality-capital": """
        Hun snakker [Engelsk|engelsk] og tysk.
        Boka er skrevet på [Norsk|norsk].
        Han er en [Svensk|svensk] forfatter.
        Mange [Nordmenn|nordmenn] går på ski.
    """,
    "run-together": """
        [Imorgen|I morgen] reiser vi.
        Det ble [etterhvert|etter hvert] mørkt.
        Vi kom oss [avgårde|av gårde].
    """,
    "split-word": """
        Det er [alt for|altfor] dyrt.
        [I følge|Ifølge] avisen er han syk.
        Maten var [kjempe god|kjempegod].
    """,
    "og-for-aa": """
        Hun prøver [og|å] finne veien.
        Det er viktig [og|å] huske passordet.
        Jeg har lyst til [og|å] reise.
        Han dro hjem for [og|å] hente boka.
        De sitter [å|og] leser.
        Vi gikk fram [å|og] tilbake.
    """,
    "infinitive": """
        Vi ønsker å [inviterer|invitere] alle.
        Saken kan [blir|bli] utsatt.
        Derfor bør du alltid [gjør|gjøre] det selv.
    """,
    "missing-marker": "Han hater [|å ]sove i telt.",
    "verb-second": """
        Derfor [vi reiste|reiste vi] tidlig.
        På mandag [hun begynner|begynner hun] på skolen.
    """,
    "indirect-question": "Vi lurer på hvorfor [kom han|han kom] så sent.",
    "adverb-in-clause": "Ring meg hvis du [finner ikke|ikke finner] veien.",
    "plural-after-number": "De kjøpte fire [billett|billetter] til konserten.",
    "past-time": "I fjor [reiser|reiste] vi til Spania.",
    "question-mark": "Hvorfor kom dere så sent[.|?]",
    "bare-infinitive": "Vi må [å |]gå nå.",
    "pronoun-case": """
        Han ville danse med [jeg|meg].
        Jeg snakket med [de|dem].
        Hun sa at [dem|de] kommer.
        [Dem|De] fleste er enige.
    """,
    "overfor-ovenfor": """
        Vi står [ovenfor|overfor] et valg.
        Se tabellen [overfor|ovenfor].
    """,
    "lenger-lengre": """
        Han bor ikke her [lengre|lenger].
        Det tok [lenger|lengre] tid.
        Reisen tar ofte [lenger|lengre] tid.
        Du bør ikke jobbe [lengre|lenger] med dette.
    """,
    "enda-ennaa": """
        Den nye er [ennå|enda] bedre.
    """,
    "confusable": """
        Jeg har [hvert|vært] i Bergen.
        Vi reiser dit [vært|hvert] år.
        Det er [vært|verdt] å prøve.
        Hun er eldre [en|enn] meg.
        [Vis|Hvis] du vil, kan du bli med.
        Det [visste|viste] seg å stemme.
    """,
    "da-for-naar": "[Når|Da] jeg var liten, bodde vi i Bodø.",
    "transitive-verb": "Jeg [ligger|legger] merke til alt.",
    "preposition": """
        Hun er interessert [på|i] musikk.
        Det avhenger [på|av] været.
        Vi tok hensyn [på|til] naboene.
        Han har giftet seg [til|med] henne.
    """,
    "set-phrase": """
        Her er det ugler i [måsen|mosen].
        Vi slo to fluer i en [smell|smekk].
        Hun tok til [ordet|orde] for en ny lov.
        Ta med paraply for [sikkerhet|sikkerhets] skyld.
    """,
    "participle": """
        Hun har [bli|blitt] valgt til leder.
        I fjor hadde vi ikke [skrive|skrevet] noe.
    """,
    "strong-verb": """
        Han [skrivde|skrev] et brev.
        Hun har [bært|båret] kofferten.
        Vi har [drikket|drukket] kaffe.
        Vi [hjelpet|hjalp] dem.
    """,
    "definite-phrase": "Vi satt i [en|den] gamle bilen.",
    "gender-ending": """
        Hun solgte [leilighetet|leiligheten].
        De bygde om [systemen|systemet].
    """,
    "possessive-in-subject": "Hun og barna [sine|hennes] kom sent.",
    "irregular-plural": "Hun leste mange [boker|bøker].",
    "irregular-comparison": "Han er [gamlere|eldre] enn meg.",
    "doubled-word": """
        Det er en av [av |]de beste.
        Vi bor i et [et |]hus.
    """,
}

RIGHT = """
    Han tok med kona sin hjem.
    Hun kastet ballen og leste skrivet.
    Skolen har få elever.
    Det eneste hun vil er å reise.
    Når du vil trenger du bare å ringe.
    Vi spiste på McDonald's etter kampen.
    De spilte «It's my life» og Sgt. Pepper's Lonely Hearts Club Band.
    Anders' bok og pc-ens skjerm ligger her.
    Da fikk NRK saken.
    De ga FN pengene.
    Gi \ufffc verdien null.
    Da får \ufffc verdien null.
    Hun roste den norsk-iranske forfatteren.
    Vi møtes på Blindern klokken tre.
    Han leste i Karis dagbok.
    Salget i USA alene var stort.
    Vi er stolte av dere.
    Man må prøve og feile.
    Han dro til USA året etter.
    Både EU- og EØS-land deltar.
    Det har skjedd mye de siste 20 årene.
    Versjon 3.5 kom kl. 12.30, se punkt 2.1 og § 4.2.
    Det koster 1.500 kroner.
    Åpne 15mars.txt eller kjør rapport_imorgen og /tmp/idag.
    Sonden landet på Mars, fortalte August.
    Hun jobber i Norsk filminstitutt og er medlem av Den norske kirke.
    Robinson møtte Fredag på øya.
    Han kan diktet utenat.
    Fortiden kommer aldri tilbake.
    Ordet «tilstede» skrives i to ord.
    Hun gjør alt for mange av elevene.
    Han kom i følge med to venner.
    Saken behandles på vanlig vis.
    Eleven skal gjøre rede for og forklare forskjellene.
    Det er viktig både for å spare og for å lære.
    Vi skal sitte og lese.
    De gikk på skolen til de var 18 år.
    Dem har jeg aldri sett.
    Hun har hvert år reist til Roma.
    Huset ligger ovenfor kirken.
    Veien er ikke lengre enn før.
    Saken ble henlagt i mangel av bevis.
    Vi er avhengige på grunn av været.
    Boka handler for eksempel om at alt går over.
    Det var ikke lett for dem.
    Boka og boken, fram og frem, iblant og i blant er like riktige.
    Er det det som er problemet?
    Du trenger ikke komme.
    Den dagen vi reiste, regnet det.
    Han sa at han kommer ikke.
    Selv om vi er aldri så flinke, går det galt.
    De rodde med fire mann i båten.
    Hvor han bor, vet jeg ikke.
    Jeg spurte om du i det minste kunne ringe.
    Brettet gjør det det skal.
    Den er tregere enn for for eksempel en telefon.
    Husk å melde deg på på forhånd.
    Det vet vi lite om om natten.
    Da får en en god følelse.
    Nå er en avtale en avtale.
    De prøvde gang på gang på samme sted.
    Han er selve (mester)hjernen bak planen.
"""


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.fixture(scope="module")
def rules(languages):
    return Rules(builtin_folder() / "nb-rules", languages["nb"].lexicon)


@pytest.mark.parametrize(("rule", "line"), [(rule, line) for rule, text in ERRORS.items() for line in lines(text)])
def test_an_error_gets_one_fix_and_an_explanation(rules, rule, line):
    source, target = (CHANGE.sub(rf"\g<{side}>", line) for side in ("old", "new"))
    [[candidate], after] = rules.propose([source, target])
    edit = candidate.edit
    assert (candidate.rule, apply_edits(source, [edit]), after) == (rule, target, [])
    old = source[edit.start : edit.end]
    assert len({rules.explanation(rule, old, edit.replacement, language) for language in ("en", "nb")}) == 2


@pytest.mark.parametrize("sentence", lines(RIGHT))
def test_a_right_sentence_is_left_alone(rules, sentence):
    assert rules.propose([sentence, unicodedata.normalize("NFD", sentence)]) == [[], []]


@pytest.mark.parametrize("line", [line for text in ERRORS.values() for line in lines(text) if not line.isascii()])
def test_decomposed_letters_get_the_same_fix(rules, line):
    source = unicodedata.normalize("NFD", CHANGE.sub(r"\g<old>", line))
    [candidates] = rules.propose([source])
    fixed = apply_edits(source, [candidate.edit for candidate in candidates])
    assert unicodedata.normalize("NFC", fixed) == CHANGE.sub(r"\g<new>", line)
