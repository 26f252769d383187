"""Stories and drafts as the JSON that the desk stores."""

import json
import zlib
from typing import Any

from engine.article import Article, Ruling, Span
from engine.desk.story import Story
from engine.results import Draft, Headline, Problem, RankedEvent, Source
from engine.settings import Steering


def to_json(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))


def pack_work(story: Story) -> str:
    return to_json([story.steering, story.rulings, dict(story.chosen), story.dismissed])


def pack_details(article: Article) -> str:
    columns = dict(article.columns)
    return to_json([article.id, article.title, article.references, columns, article.place])


def unpack_story(key: int, text: str, details: str, work: str, done: int, revision: int) -> Story:
    name, title, references, columns, place = json.loads(details)
    steering, rulings, chosen, dismissed = json.loads(work)
    return Story(
        key,
        Article(name, text, title, tuple(references), columns, place),
        Steering(
            _span(steering["lead"]),
            _spans(steering["ignored"]),
            tuple(steering["required"]),
            tuple(steering["banned"]),
            _span(steering["selection"]),
        ),
        tuple(Ruling(Span(*span), furniture) for span, furniture in rulings),
        chosen,
        tuple(dismissed),
        bool(done),
        revision,
    )


def pack_draft(draft: Draft) -> bytes:
    return zlib.compress(to_json(draft).encode())


def unpack_draft(packed: bytes) -> Draft:
    fields = json.loads(zlib.decompress(packed))
    fields["headlines"] = tuple(map(_headline, fields["headlines"]))
    fields["events"] = tuple(map(_event, fields["events"]))
    fields["keywords"] = tuple(fields["keywords"])
    return Draft(**fields)


def _headline(fields: dict[str, Any]) -> Headline:
    fields["sources"] = tuple(
        Source(Span(*word), _span(source), own) for word, source, own in fields["sources"]
    )
    fields["warnings"] = tuple(
        Problem(kind, message, Span(*word), _span(source))
        for kind, message, word, source in fields["warnings"]
    )
    return Headline(**fields)


def _event(fields: dict[str, Any]) -> RankedEvent:
    fields["anchor"] = Span(*fields["anchor"])
    fields["spans"] = _spans(fields["spans"])
    fields["sentence_span"] = Span(*fields["sentence_span"])
    return RankedEvent(**fields)


def _span(pair: list[int] | None) -> Span | None:
    return None if pair is None else Span(*pair)


def _spans(pairs: list[list[int]]) -> tuple[Span, ...]:
    return tuple(Span(*pair) for pair in pairs)
