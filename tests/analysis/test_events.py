import pytest

from engine.analysis import analyse


def event_of(verb, text):
    analysis = analyse(text)
    (event,) = [e for e in analysis.events if analysis.tokens[e.predicate].text == verb]

    def said(word):
        return None if word is None else analysis.tokens[word].text

    return event._replace(
        subject=said(event.subject),
        object=said(event.object),
        speaker=said(event.speaker),
        particles=tuple(map(said, event.particles)),
    )


@pytest.mark.parametrize(
    ("text", "verb", "subject", "target", "particles"),
    [
        ("The council approved a budget.", "approved", "council", "budget", ()),
        ("The carrier was bitten by a dog.", "bitten", "dog", "carrier", ()),
        ("A man was arrested.", "arrested", None, "man", ()),
        ("The bridge collapsed.", "collapsed", "bridge", None, ()),
        ("The water is safe.", "is", "water", "safe", ()),
        ("The firm laid off workers.", "laid", "firm", "workers", ("off",)),
        ("The parties agreed on a budget.", "agreed", "parties", "budget", ("on",)),
        ("The mayor quit and left the city.", "left", "mayor", "city", ()),
        ("Police found the man who stole the car.", "stole", "man", "car", ()),
        ("The court forced the firm to pay damages.", "pay", "firm", "damages", ()),
    ],
)
def test_who_did_what(text, verb, subject, target, particles):
    event = event_of(verb, text)
    assert (event.subject, event.object, event.particles) == (subject, target, particles)


@pytest.mark.parametrize(
    ("text", "verb", "negated", "modality", "tense"),
    [
        ("The mayor resigned.", "resigned", False, "", "past"),
        ("The mayor did not resign.", "resign", True, "", "past"),
        ("The mayor will resign.", "resign", False, "", "future"),
        ("The mayor may resign.", "resign", False, "may", "present"),
        ("The mayor plans to resign.", "resign", False, "plans to", "future"),
        ("Lawmakers failed to pass a budget.", "pass", True, "", "past"),
        ("The mayor denied taking bribes.", "taking", True, "", "past"),
        ("The clerk allegedly stole cash.", "stole", False, "allegedly", "past"),
        ("The mill will close if the union strikes.", "close", False, "if", "future"),
        ("The mayor did not resign after the bank failed.", "failed", False, "", "past"),
    ],
)
def test_how_firmly(text, verb, negated, modality, tense):
    event = event_of(verb, text)
    assert (event.negated, event.modality, event.tense) == (negated, modality, tense)


@pytest.mark.parametrize(
    "text",
    [
        "Witnesses said the driver fled.",
        "The driver fled on foot, witnesses said.",
        "According to witnesses, the driver fled.",
    ],
)
def test_a_report_is_the_event_reported_with_its_speaker(text):
    event = event_of("fled", text)
    assert (event.subject, event.speaker.lower()) == ("driver", "witnesses")
    assert len(analyse(text).events) == 1


def test_each_of_several_objects_is_an_event():
    analysis = analyse("The storm closed schools and offices.")
    assert [analysis.tokens[e.object].text for e in analysis.events] == ["schools", "offices"]


def test_a_name_joined_by_an_ampersand_is_one_party():
    analysis = analyse("Brightwater Foods bought rival Orchard & Vale for $1.3 billion.")
    assert len(analysis.events) == 1
