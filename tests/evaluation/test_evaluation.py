import pytest

from engine.article import Article, InputError
from engine.evaluation import evaluate, paired_test, sweep
from engine.evaluation.statistics import estimate, paired_t_test
from engine.settings import Settings

ARTICLES = [
    Article("a", "The council closed the old bridge.", references=("Council closes old bridge",)),
    Article("b", "A storm sank the island ferry.", title="Gale sinks island ferry"),
    Article("c", "This story has nothing to be scored against."),
    Article("d", " ", title="An article without text"),
]


def test_articles_are_scored_against_references_or_their_title():
    (result,) = evaluate(ARTICLES, ["lead"], Settings())
    assert result.headlines == ("council closed old bridge", "storm sank island ferry", "")
    assert result.rouge1.mean == pytest.approx((100 + 50 + 0) / 3)
    assert (result.method, result.articles, result.failed) == ("lead", 3, 1)
    assert [error[:2] for error in result.errors] == ["d:"]
    assert paired_test(result, result) == 1


def test_a_collection_without_references_is_refused():
    with pytest.raises(InputError, match="references or a title"):
        evaluate(ARTICLES[2:3], ["lead"], Settings())


def test_a_sweep_varies_one_setting():
    results = sweep(ARTICLES[:1], "eventrank", Settings(fluency=0.7), "beam")
    assert [result.settings.beam for result in results] == [1, 2, 4, 8, 16, 32, 64]
    assert {(r.method, r.settings.fluency) for r in results} == {("eventrank", 0.7)}


def test_progress_can_cancel():
    calls = []

    def cancel_after_two(done, total):
        calls.append((done, total))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluate(ARTICLES, ["lead"], Settings(), progress=cancel_after_two)
    assert calls == [(1, 3), (2, 3)]


def test_the_paired_test_on_students_own_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    assert paired_t_test(first, second) == pytest.approx(0.002833, abs=1e-6)


@pytest.mark.parametrize(
    ("scores", "margin"),
    [([49, 51], 12.706), ([48, 49, 50, 51, 52], 2.776 * 0.5**0.5), ([50], 50), ([50, 50], 0)],
)
def test_intervals_follow_the_t_table(scores, margin):
    assert estimate(scores) == pytest.approx((50, 50 - margin, 50 + margin), abs=1e-3)
