"""The table that composes the steps into named methods."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.analysis import analyse
from engine.analysis.model import Analysis
from engine.analysis.terms import holds
from engine.checking import check, mending
from engine.drafting import rewriter
from engine.drafting.candidates import Brief
from engine.drafting.graph import WordGraph, build_graph
from engine.drafting.offer import note, offer
from engine.drafting.papers import baselines, gist, msc, salmsc
from engine.drafting.papers.topiary import topiary
from engine.drafting.papers.trimmer import trimmer
from engine.drafting.picture import draw
from engine.ranking.events import event_units, rank_events, ranked_events
from engine.ranking.phrases import rank_phrases
from engine.ranking.sentences import rank_sentences
from engine.ranking.units import Unit, steer, top
from engine.results import Draft, GraphPicture, Headline
from engine.settings import Settings, Steering

Ranker = Callable[[Analysis], list[Unit]]
Writer = Callable[[Analysis, Sequence[Unit], Settings], Iterable[str]]

_UNSTEERED = Steering()


class Method(NamedTuple):
    summary: str
    draft: Callable[[Analysis, Settings, Steering], Draft]
    graph: Callable[[Analysis, Settings, Steering], WordGraph]
    models: tuple[Callable[[], object], ...] = ()
    """Loaders of what it needs beyond the models that every method does."""


def _by_events(analysis: Analysis) -> list[Unit]:
    return event_units(analysis, rank_events(analysis))


def _published(summary: str, rank: Ranker, write: Writer) -> Method:
    """A method of the papers. Its output is cut to fit and checked, but not styled or withheld."""

    def units(analysis: Analysis, settings: Settings, steering: Steering) -> list[Unit]:
        # A text without a verb has no events, but still has sentences.
        ranked = rank(analysis) or rank_sentences(analysis)
        # Or a longer sentence than the lead's would win, by filling the room better.
        steering = replace(steering, selection=steering.lead or steering.selection)
        return top(analysis, steer(analysis, ranked, steering), settings.events)

    def draft(analysis: Analysis, settings: Settings, steering: Steering) -> Draft:
        written = write(analysis, units(analysis, settings, steering), settings)
        texts = dict.fromkeys(text[: settings.fit.cut(text)] for text in written)
        wanted = islice((text for text in texts if text and _obeys(text, steering)), settings.count)
        headlines = tuple(check(text, analysis) for text in wanted)
        events = ranked_events(analysis, steer(analysis, _by_events(analysis), steering))
        note = "" if headlines else "This method found no headline within these limits."
        return Draft(headlines, events, gist.keywords(analysis), note)

    def graph(analysis: Analysis, settings: Settings, steering: Steering) -> WordGraph:
        return build_graph(analysis, units(analysis, settings, steering))

    return Method(summary, draft, graph)


def _obeys(text: str, steering: Steering) -> bool:
    has = partial(holds, text)
    return all(map(has, steering.required)) and not any(map(has, steering.banned))


def _gister(summary: str, choose: Callable[[Analysis], tuple[str, ...]]) -> Method:
    return _published(summary, _by_events, lambda analysis, *_: [" ".join(choose(analysis))])


def _checked(summary: str, rewriting: bool) -> Method:
    """A method for editors, which offers only styled headlines that pass the meaning check."""

    def draft(analysis: Analysis, settings: Settings, steering: Steering) -> Draft:
        brief = Brief.of(analysis, settings, steering)
        headlines = offer(brief, rewriting)
        events = ranked_events(analysis, brief.units)
        return Draft(headlines, events, gist.keywords(analysis), note(brief, headlines))

    def graph(analysis: Analysis, settings: Settings, steering: Steering) -> WordGraph:
        return Brief.of(analysis, settings, steering).graph

    return Method(summary, draft, graph, (mending.load, *[rewriter.load] * rewriting))


METHODS = {
    "full": _checked("The article's words and rewrites of them, checked", rewriting=True),
    "quick": _checked("The article's words only, checked", rewriting=False),
    "eventrank": _published(
        "Sun et al.: top events, fused by salience", _by_events, salmsc.compress
    ),
    "sentrank": _published("Top sentences, fused by salience", rank_sentences, salmsc.compress),
    "phraserank": _published("Top phrases, fused by salience", rank_phrases, salmsc.compress),
    "eventrank-msc": _published("Top events, fused by shortest paths", _by_events, msc.compress),
    "sentrank-msc": _published("Top sentences, by shortest paths", rank_sentences, msc.compress),
    "phraserank-msc": _published("Top phrases, by shortest paths", rank_phrases, msc.compress),
    "trimmer": _published("The top sentence, cut by Hedge Trimmer", rank_sentences, trimmer),
    "topiary": _published("Hedge Trimmer, with topic words in front", rank_sentences, topiary),
    "gist": _gister("Doran et al.: ten words chosen by a decision tree", gist.keywords),
    "tf": _gister("The ten most frequent content words", baselines.most_frequent),
    "lead": _gister("The first ten content words", baselines.leading),
    "random": _gister("Ten content words at random", baselines.at_random),
}


def draft(analysis: Analysis, settings: Settings, steering: Steering = _UNSTEERED) -> Draft:
    return METHODS[settings.method].draft(analysis, settings, steering)


def picture(
    analysis: Analysis, settings: Settings, steering: Steering, headline: Headline | None
) -> GraphPicture:
    return draw(analysis, METHODS[settings.method].graph(analysis, settings, steering), headline)


def warm_up(method: str) -> None:
    """Load the models that this method needs. Drafting one sentence loads the common ones."""
    draft(analyse("The council approved a new ferry terminal on Tuesday."), Settings("quick"))
    for load in METHODS[method].models:
        load()
