"""What the rewriter learns from: stories with good headlines, shown afresh in each epoch."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from engine.article import Article
from engine.checking.alphabet import Alphabet
from engine.checking.reviewer import Mark
from engine.drafting.rewriter import request
from resources.recipes import corpus
from resources.recipes.rewriter.hedges import hedged
from resources.recipes.rewriter.passages import (
    content_words,
    first,
    opening,
    sources,
    unsupported,
)
from resources.recipes.rewriter.published import spellings, usable

_SEEN_WORDS = 170  # The most of an article that its headlines were written from.
_LEAD_WORDS = 45
_PASSAGE_WORDS = 30, 110
_PER_SET = 2500  # So that no publisher's style dominates.
_HEDGED_SHARE = 0.6  # Of the stories that can take a hedge, which are about one in five.
_STEERED_SHARE = 0.15
_SCATTERED_SHARE = 0.4
_MOST_DRAFTS = 7


@dataclass(frozen=True)
class Story:
    sentences: tuple[str, ...]
    headlines: tuple[str, ...]
    marks: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    source: str
    headlines: tuple[str, ...]
    marks: tuple[int, ...] = ()
    """Of the last headlines, where those are drafts."""


def read_stories(data: Path) -> tuple[list[Story], list[Story]]:
    """The stories with usable published headlines, and those with the best that there are."""
    usual = spellings(article.text[:1200] for article in corpus.training_articles(data, 2000))
    published = []
    for name in corpus.training_sets(data):
        straight = [story for a in corpus.articles(data, name) if (story := _published(a, usual))]
        published += Random(0).sample(straight, min(len(straight), _PER_SET))
    written_for, marked = corpus.notes("written-headlines"), corpus.notes("marks")
    with_headlines = [story for story in corpus.invented() if story.id in written_for]
    written, invented = (
        [story for a in articles if (story := _written(a, written_for[a.id], marked.get(a.id, ())))]
        for articles in (corpus.named(data, written_for), with_headlines)
    )
    # An archive that has no model-written headlines is tuned on its own in both stages.
    return published, (written or published) + invented


def examples(stories: Sequence[Story], random: Random) -> list[Example]:
    """One epoch: every story with a new choice of sentences, and some again with a hedge."""
    drawn = []
    for story in stories:
        passage = _passage(story, random)
        if random.random() < _STEERED_SHARE:
            drawn.append(_steered(passage, story.headlines, random))
        else:
            drawn.append(_example(passage, story.headlines))
        lead = story.sentences[0]
        # Later sentences would contradict the hedge, so the lead must give the whole headline.
        from_lead = [h for h in story.headlines if sources(h, story.sentences[:3]) == {0}]
        if random.random() < _HEDGED_SHARE and from_lead:
            edit = hedged(lead, from_lead, random)
            drawn += [_example(*edit)] if edit else []
    return drawn


def contrasts(stories: Sequence[Story], random: Random) -> list[Example]:
    """The stories with a draft that failed, each with its drafts after its best headlines."""
    drawn = []
    for story in stories:
        drafts = random.sample(list(story.marks), min(len(story.marks), _MOST_DRAFTS))
        marks = tuple(story.marks[draft] for draft in drafts)
        if any(mark < Mark.USABLE for mark in marks):
            shown = _example(_passage(story, random), [*story.headlines[:2], *drafts])
            drawn.append(Example(shown.source, shown.headlines, marks))
    return drawn


def _published(article: Article, usual: Mapping[str, str]) -> Story | None:
    sentences = opening(article.text, _SEEN_WORDS)
    lead = first(sentences, _LEAD_WORDS)
    good = tuple(filter(None, (usable(h, lead, usual) for h in article.references if lead)))
    return Story(sentences, good) if good else None


def _written(article: Article, headlines: Sequence[str], marked: Sequence[str]) -> Story | None:
    sentences = opening(article.text, _SEEN_WORDS)
    good = tuple(h for h in headlines if _names_given(h, sentences))
    return Story(sentences, good, corpus.marks(article, marked)) if sentences and good else None


def _names_given(headline: str, sentences: Sequence[str]) -> bool:
    """Whether the headline takes no name from a dateline or from the writer's own knowledge."""
    missing = unsupported(headline, sentences)
    names = [word for word in missing if word[0].isupper() and not headline.startswith(word)]
    return not names and 2 * len(missing) <= len(content_words(headline))


def _passage(story: Story, random: Random) -> str:
    """The opening or, as the top-ranked events give them, some sentences in their order."""
    chosen = {0}.union(*(sources(headline, story.sentences) for headline in story.headlines))
    others = [index for index in range(len(story.sentences)) if index not in chosen]
    if random.random() < _SCATTERED_SHARE:
        random.shuffle(others)
    words = random.randint(*_PASSAGE_WORDS)
    for index in others:
        if sum(len(story.sentences[i].split()) for i in chosen) < words:
            chosen.add(index)
    return " ".join(story.sentences[index] for index in sorted(chosen))


def _steered(passage: str, headlines: Sequence[str], random: Random) -> Example:
    """Require a word that the model might well have left out: one late in the passage."""
    headline = random.choice(headlines)
    words = [word for word in content_words(headline) if len(word) > 2]
    optional = [word for word in words if not all(word in other for other in headlines)] or words
    place = {word: found.start() for word in optional if (found := _find(word, passage))}
    if not place:
        return _example(passage, headlines)
    required = sorted(place, key=place.__getitem__)[-random.choice((1, 1, 2)) :]
    obedient = [h for h in headlines if all(_find(word, h) for word in required)]
    return _example(request(passage, required), obedient)


def _find(word: str, text: str) -> re.Match[str] | None:
    return re.search(rf"\b{re.escape(word)}\b", text)


def _example(source: str, headlines: Sequence[str]) -> Example:
    fold = Alphabet(source).fold
    return Example(fold(source), tuple(map(fold, headlines)))
