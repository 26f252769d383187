"""The benchmark's articles, saved in each format that Hedsmith reads."""

import csv
import io
import json
import textwrap
from collections.abc import Callable, Sequence
from email.message import EmailMessage
from html import escape

from engine.article import Article
from tests.reading import forms

Saver = Callable[[Sequence[Article]], str | bytes]
LINES_ON_A_PAGE = 48


def paragraphs(articles: Sequence[Article]) -> list[str]:
    return [part for article in articles for part in article.text.split("\n") if part.strip()]


def text(articles: Sequence[Article]) -> str:
    return "\n\n".join(paragraphs(articles))


def json_lines(articles: Sequence[Article]) -> str:
    return "\n".join(map(json.dumps, _records(articles)))


def _records(articles: Sequence[Article]) -> list[dict[str, str]]:
    return [{"id": a.id, "title": a.references[0], "text": a.text} for a in articles]


def _rows(articles: Sequence[Article]) -> list[list[str]]:
    records = _records(articles)
    return [list(records[0]), *(list(record.values()) for record in records)]


def _csv(articles: Sequence[Article]) -> str:
    csv.writer(out := io.StringIO()).writerows(_rows(articles))
    return out.getvalue()


def _html(articles: Sequence[Article]) -> str:
    return "".join(f"<p>{escape(part)}</p>" for part in paragraphs(articles))


def _page(articles: Sequence[Article]) -> str:
    return f"<html><body><article><h1>{forms.TITLE}</h1>{_html(articles)}</article></body></html>"


def _single_file_page(articles: Sequence[Article]) -> bytes:
    message = EmailMessage()
    message.add_related(_page(articles), subtype="html", cte="quoted-printable")
    return bytes(message)


def _feed(articles: Sequence[Article]) -> str:
    items = (f"<item><description>{escape(_html([a]))}</description></item>" for a in articles)
    return f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'


def _pdf(articles: Sequence[Article]) -> str:
    parts = (part.encode("ascii", "replace").decode() for part in paragraphs(articles))
    lines = [line for part in parts for line in textwrap.wrap(part, 90)]
    pages = (lines[at : at + LINES_ON_A_PAGE] for at in range(0, len(lines), LINES_ON_A_PAGE))
    return forms.pdf([(11, 720 - 14 * n, line) for n, line in enumerate(page)] for page in pages)


DOCUMENTS: dict[str, Saver] = {
    ".txt": text,
    ".md": text,
    ".docx": lambda articles: forms.word(paragraphs(articles)),
    ".rtf": lambda articles: forms.rtf(text(articles)),
    ".pdf": _pdf,
    ".html": _page,
    ".mhtml": _single_file_page,
}
"""These hold one story, so they run the articles together."""
COLLECTIONS: dict[str, Saver] = {
    ".rss": _feed,
    ".csv": _csv,
    ".xlsx": lambda articles: forms.workbook(Stories=_rows(articles)),
    ".json": lambda articles: json.dumps(_records(articles)),
    ".jsonl": json_lines,
}
