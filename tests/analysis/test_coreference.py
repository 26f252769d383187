from dataclasses import replace

import pytest

from engine.analysis.coreference import resolve
from engine.analysis.parsing import parse


def referent_of(word, parsed):
    """What the word's last occurrence stands for."""
    index = max(i for i, token in enumerate(parsed.tokens) if token.text == word)
    found = resolve(parsed).get(index)
    return None if found is None else parsed.wording(parsed.phrase(found))


@pytest.mark.parametrize(
    ("text", "word", "referent"),
    [
        ("Mayor Jo Smith quit on Monday. Smith gave no reason.", "Smith", "Mayor Jo Smith"),
        ("Mayor Jo Smith quit on Monday. She gave no reason.", "She", "Mayor Jo Smith"),
        ("Acme Corp. said it will close a plant.", "it", "Acme Corp."),
        ("Acme Corp. cut 200 jobs. The company blamed costs.", "company", "Acme Corp."),
        ("Noxley Labs lost money. Noxley makes inhalers.", "Noxley", "Noxley Labs"),
        ("The driver, Tomas Brevik, was unhurt.", "driver", "Tomas Brevik"),
        (
            "The World Health Organization issued a warning. The WHO urged calm.",
            "WHO",
            "World Health Organization",
        ),
        (
            "A treasurer stole $86,000. Hollis Brandreth, 47, is due in court.",
            "treasurer",
            "Hollis Brandreth",
        ),
        ("The woman thanked the boy before he left.", "he", "boy"),
        ("The workers left the plant. They want more pay.", "They", "workers"),
        ("A shopkeeper chased a burglar before he fell.", "he", None),
        ("Declan Voss met Irena Voss on Monday. Voss declined to comment.", "Voss", None),
        ("The council met on Monday. It is hard to say why.", "It", None),
    ],
)
def test_what_a_word_stands_for(text, word, referent):
    assert referent_of(word, parse(text)) == referent


def test_nothing_refers_across_the_items_of_a_round_up():
    parsed = parse("Acme Corp. cut 200 jobs. The company blamed costs.")
    items = tuple(each._replace(item=number) for number, each in enumerate(parsed.sentences))
    assert referent_of("company", replace(parsed, sentences=items)) is None
