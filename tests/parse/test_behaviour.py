"""What the bundled model must get right in the constructions of ordinary Swedish."""

import pytest

from ramverk.formats.bracketed import parse_example

CASES = {
    "the first example": (
        "Arrest",
        "[Authorities Polisen] {grep} [Suspect två män] [Place i Malmö] [Time i går].",
    ),
    "s-passive": ("Arrest", "[Suspect Mannen] {greps} [Authorities av polisen]."),
    "short s-passive": ("Killing", "[Victim Tre personer] {dödades}."),
    "bli-passive": ("Firing", "[Employee Hon] blev {avskedad} [Employer av sin chef]."),
    "fronted object": ("Commerce_buy", "[Goods Den röda bilen] {köpte} [Buyer hon] [Time i fjol]."),
    "yes-no question": ("Commerce_sell", "Har [Seller du] {sålt} [Goods huset]?"),
    "wh-question": ("Theft", "[Perpetrator Vem] {stal} [Goods cykeln]?"),
    "relative clause": ("Commerce_buy", "[Goods Boken som] [Buyer jag] {köpte} var dyr."),
    "subject control": ("Commerce_sell", "[Seller Bonden] försökte {sälja} [Goods sin traktor]."),
    "object control": ("Commerce_buy", "Hon bad [Buyer sin son] att {köpa} [Goods mjölk]."),
    "coordinated verbs": ("Ingestion", "[Ingestor Flickan] satte sig och {åt} [Ingestibles ett äpple]."),
    "coordinated fillers": ("Ingestion", "[Ingestor Anna och Erik] {drack} [Ingestibles kaffe och te]."),
    "particle verb in pieces": (
        "Activity_stop",
        "[Agent Ägarna] {lade} [Time aldrig] {ner} [Activity fabriken].",
    ),
    "reflexive verb": ("Forming_relationships", "[Partner_1 Han] {gifte sig} [Partner_2 med en läkare]."),
    "support verb": ("Commitment", "[Speaker Hon] [SUPP gav] ett {löfte}."),
    "copula": ("Emotion_directed", "[Experiencer Hon] [COP var] [Degree mycket] {ledsen}."),
    "nominalisation": ("Destroying", "{Förstörelsen} [Undergoer av staden] chockade alla."),
    "compound": ("Abusing", "[Abuser Han] dömdes för {[Victim barn]misshandel}."),
    "lower case": ("Arrest", "[Authorities polisen] {grep} [Suspect två män] [Place i malmö]"),
    "headline": ("Arrest", "[Suspect Man] {gripen} [Place i Uppsala]"),
    "capitals": ("Arrest", "[Authorities POLISEN] {GREP} [Suspect TVÅ MÄN]"),
    "repeated word": ("Attack", "[Assailant Hunden] {attackerade} [Victim hunden]."),
}


def marked(instance):
    return instance.frame, {role.name: role.spans for role in instance.roles}


KNOWN_WEAKNESSES = {
    "wh-question": "the object is missed",
    "object control": "the main clause's subject is taken for the buyer",
    "coordinated verbs": "åt is read as the preposition",
    "capitals": "grep is read as seizing with the hand",
}
MARKED = [
    pytest.param(
        name, marks=[pytest.mark.xfail(reason=KNOWN_WEAKNESSES[name])] if name in KNOWN_WEAKNESSES else []
    )
    for name in CASES
]


@pytest.mark.parametrize("construction", MARKED)
def test_construction(parser, construction):
    gold = parse_example(*CASES[construction])
    (sentence,) = parser.parse(gold.text)
    found = {instance.target: marked(instance) for instance in sentence.frames}
    assert found.get(gold.frames[0].target) == marked(gold.frames[0])


@pytest.mark.parametrize(
    ("text", "silent"),
    [
        ("Hon har sovit och ska snart vakna.", {"har", "ska"}),
        ("Huset är gammalt och var dyrt.", {"är", "var"}),
        ("Bilen blev stulen i natt.", {"blev"}),
        ("Björn Berg och Sten Holm bor i Lund.", {"Björn", "Berg", "Sten", "Holm", "Lund"}),
    ],
)
def test_auxiliaries_copulas_and_names_evoke_nothing(parser, text, silent):
    targets = {word for instance in parser.parse(text)[0].frames for word in instance.text.split()}
    assert targets
    assert not targets & silent


@pytest.mark.parametrize(
    ("text", "lemma", "negated"),
    [
        ("Hon gav inte upp.", "ge upp", True),
        ("Hon gav upp.", "ge upp", False),
        ("Han har aldrig stulit något.", "stjäla", True),
        ("Hon sa att han inte sov.", "säga", False),
        ("Hon sa att han inte sov.", "sova", True),
        ("Han stal inte bara pengar utan också smycken.", "stjäla", False),
    ],
)
def test_negation(parser, text, lemma, negated):
    assert [instance.negated for instance in parser.parse(text)[0].frames if instance.lemma == lemma] == [
        negated
    ]


def test_fillers_have_head_lemmas_and_targets_have_senses(parser):
    (sentence,) = parser.parse("Poliserna grep de två unga männen från Lund.")
    (arrest,) = (instance for instance in sentence.frames if instance.frame == "Arrest")
    assert (arrest.lemma, arrest.sense) == ("gripa", "gripa..2")
    heads = {role.name: (role.head, role.core) for role in arrest.roles}
    assert heads["Authorities"] == ("polis", True)
    assert heads["Suspect"] == ("man", True)


def test_killen_is_no_compound(parser):
    (boy,) = (instance for instance in parser.parse("Killen sov.")[0].frames if instance.text == "Killen")
    assert (boy.lemma, boy.roles) == ("kille", [])
