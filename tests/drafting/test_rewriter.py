import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.checking.alphabet import Alphabet
from engine.drafting import rewriter
from engine.drafting.rewriter import rewrite

BRIDGE = (
    "The Marlow Creek city council voted on Tuesday to replace the aging Fenner Street bridge, "
    "which inspectors closed in March after finding cracks in two piers. The project will cost "
    "$14 million and take two years."
)


def texts(*arguments):
    return [found.text for found in rewrite(*arguments)]


def test_it_tells_the_news_in_several_ways_likeliest_first():
    found = rewrite(BRIDGE, 60, 8)
    assert re.search(r"Marlow Creek.* to replace .*[Bb]ridge", found[0].text)
    assert len({each.text for each in found}) == len(found) >= 5
    scores = [each.log_probability for each in found]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("limit", [35, 50, 60, 75, 120])
def test_several_headlines_fit(limit):
    fitting = [len(text) <= limit for text in texts(BRIDGE, limit, 8)]
    assert sum(fitting) >= 2


def test_more_room_gives_a_fuller_headline():
    short, middling, long = (len(texts(BRIDGE, limit, 8)[0]) for limit in (25, 55, 90))
    assert short < middling < long


@pytest.mark.parametrize(
    ("lead", "hedge"),
    [
        ("Orrin Mills promised on Monday to sign a new contract with its weavers.", "promise|vow"),
        ("Orrin Mills may close its Dunmore plant next year, the company said.", "may"),
        ("Orrin Mills has denied that it dumped dye in the Dunmore River.", "denies"),
        ("Orrin Mills will lay off as many as 200 workers at its Dunmore plant.", "up to|as many"),
    ],
)
def test_it_keeps_a_plain_hedge(lead, hedge):
    assert re.search(hedge, texts(lead, 60, 8)[0])


@pytest.mark.parametrize("name", ["José", "Núñez", "Łódź", "Nguyễn", "Şırnak", "Þórshöfn"])
def test_names_come_back_as_the_passage_spells_them(name):
    found = texts(f"{name} won the European chess championship on Sunday.", 60, 4)
    assert found[0].startswith(f"{name} wins")


def test_a_currency_that_the_model_lacks_is_not_turned_into_another():
    best = texts("Kavira Motors will invest ₹500 million in a new factory.", 60, 4)[0]
    assert "₹500" in best


def test_a_required_word_is_worked_in():
    assert "cracks" not in texts(BRIDGE, 60, 8)[0]
    assert any("cracks" in text.lower() for text in texts(BRIDGE, 60, 8, ("cracks",)))


def test_banned_words_are_written_around_in_any_case():
    found = texts(BRIDGE, 60, 8, (), ("REPLACE", "marlow creek", "zebra", " "))
    assert len(found) >= 3
    assert not re.search(r"\breplace\b|marlow creek", " ".join(found), re.IGNORECASE)


@pytest.mark.parametrize("passage", ["", "  \n", "12 + 7", "🎉"])
def test_a_passage_without_words_has_no_headline(passage):
    assert rewrite(passage, 60, 8) == ()


@pytest.mark.parametrize("beam", [1, 64])
def test_any_beam_and_an_overlong_passage_work(beam):
    assert "bridge" in texts(" ".join([BRIDGE] * 50), 60, beam)[0].lower()


def test_threads_loading_from_a_non_ascii_folder_get_the_same_answer(tmp_path, monkeypatch):
    expected = rewrite(BRIDGE, 60, 4)
    monkeypatch.setattr(rewriter, "FOLDER", shutil.copytree(rewriter.FOLDER, tmp_path / "Zoë 新闻"))
    rewriter.load.__wrapped__.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: rewrite.__wrapped__(BRIDGE, 60, 4), range(3)))
    assert answers == [expected] * 3
    assert rewriter.load.__wrapped__.cache_info().misses == 1


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=30))
def test_folded_text_has_no_unknown_piece(text):
    tokenizer = rewriter.load()[1]
    assert tokenizer.unk_id() not in tokenizer.encode(Alphabet(text).fold(text))


@pytest.mark.parametrize(
    "text", ["Łódź's café pays ¥500, not £5", "Écoles and école", "2½ years in Αθήνα"]
)
def test_unfolding_undoes_folding(text):
    alphabet = Alphabet(text)
    assert alphabet.unfold(alphabet.fold(text)) == text
