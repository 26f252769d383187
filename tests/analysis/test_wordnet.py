from engine.analysis import wordnet


def test_synonyms_include_phrases_but_not_the_word_itself():
    found = wordnet.synonyms("resign", "VERB")
    assert {"quit", "step down"} <= found
    assert "resign" not in found


def test_part_of_speech_and_sense_limit_narrow_the_synonyms():
    assert "sack" in wordnet.synonyms("fire", "VERB")
    assert "sack" not in wordnet.synonyms("fire", "NOUN")
    assert "sack" not in wordnet.synonyms("fire", "VERB", senses=1)


def test_hypernyms_reach_as_far_as_asked():
    assert "vehicle" not in wordnet.hypernyms("car", "NOUN", senses=1)
    assert "vehicle" in wordnet.hypernyms("car", "NOUN", senses=1, depth=4)
    assert "large" in wordnet.hypernyms("huge", "ADJ")


def test_parts_and_antonyms():
    assert "bumper" in wordnet.parts("car", "NOUN")
    assert "car" not in wordnet.parts("bumper", "NOUN")
    assert "fall" in wordnet.antonyms("rise", "VERB")


def test_derived_forms_go_both_ways():
    assert "resignation" in wordnet.derived("resign", "VERB")
    assert "iran" in wordnet.derived("iranian", "ADJ")
    assert "iranian" in wordnet.derived("iran", "PROPN")


def test_unknown_words_have_no_relations():
    for lemma, pos in [("zzzzz", "NOUN"), ("", "NOUN"), ("resig", "VERB"), ("car", "PUNCT")]:
        assert wordnet.entry(lemma, pos) == wordnet.Entry()
