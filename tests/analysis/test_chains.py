import pytest

from engine.analysis import analyse
from engine.analysis.chains import cohesion


def chain_with(word, text):
    analysis = analyse(text)
    index = [token.text for token in analysis.tokens].index(word)
    return {analysis.tokens[member].text for member in analysis.chains[analysis.chain_of[index]]}


@pytest.mark.parametrize(
    ("word", "others", "text"),
    [
        ("elected", {"election"}, "Voters elected a mayor. The election was close."),
        ("bridge", {"steel", "wooden"}, "A steel bridge opened. The wooden bridge closed."),
        ("Smith", {"Jo", "She"}, "Mayor Jo Smith resigned on Monday. She gave no reason."),
        ("car", {"automobile"}, "A car hit the wall. Police towed an automobile away."),
    ],
    ids=["stem", "noun phrase", "pronoun", "synset"],
)
def test_each_principle_joins_words(word, others, text):
    assert others <= chain_with(word, text)


def test_a_shared_modifier_does_not_join_different_things():
    assert chain_with("dog", "A big dog barked. The firm signed a big contract.") == {"dog"}


def test_every_content_word_is_in_exactly_one_chain():
    analysis = analyse("Mayor Jo Smith sold her old car. Smith said the automobile was rusty.")
    members = [member for chain in analysis.chains for member in chain]
    assert len(members) == len(set(members))
    assert {i for i, token in enumerate(analysis.tokens) if token.is_content} <= set(members)


def test_cohesion_follows_dorans_formula():
    analysis = analyse(
        "The car skidded. The car burned. An automobile honked. The sunroof melted near the lake."
    )
    scores = dict(zip((token.text for token in analysis.tokens), cohesion(analysis), strict=True))
    repetition, synonym = (2 + 2) * 1.0, (2 + 1) * 0.9
    assert scores["car"] == scores["automobile"] == pytest.approx(repetition + synonym + 3 * 0.7)
    assert scores["sunroof"] == scores["car"]
    assert scores["lake"] == scores["The"] == 0
