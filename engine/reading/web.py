"""Saved web pages, and RSS and Atom files. Nothing is fetched."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from engine.article import MAX_CHARACTERS, TOO_LONG, InputError
from engine.reading import markup
from engine.reading.columns import Columns
from engine.reading.decoding import check_size, damaged, whole_text
from engine.reading.stories import Story

CAPTIONS = "(//p | //span | //div[not(.//p[2])])[contains(@class, 'caption')]"
SITE_NAME = re.compile(r" [|–—»·:-]+ ")


def page(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    yield _page(whole_text(stream))


def page_with_pictures(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    """MHTML, which Chrome and Edge call "Webpage, single file"."""
    import email

    check_size(stream)
    parts = email.message_from_bytes(stream.read()).walk()
    html = next((part for part in parts if part.get_content_type() == "text/html"), None)
    data = html.get_payload(decode=True) if html else None
    if not isinstance(data, bytes):
        raise InputError("the file is damaged: it holds no web page")
    yield _page(whole_text(io.BytesIO(data)))


def _page(html: str) -> Story:
    from lxml.etree import strip_elements

    with warnings.catch_warnings(action="ignore"):  # Its unused downloader asks for PySocks.
        import trafilatura

    tree = markup.parse(html)
    title = _title(tree)
    strip_elements(tree, "script", "style", "svg", "figcaption", "del", with_tail=False)
    if len(markup.words(tree)) > 3 * MAX_CHARACTERS:  # Menus and comments may outweigh the story.
        raise InputError(TOO_LONG)
    for element in tree.xpath(CAPTIONS):
        if len(markup.words(element)) < 400:
            element.drop_tree()
    for heading in tree.xpath("//h1"):
        if markup.words(heading) == title:
            heading.drop_tree()
    body = trafilatura.extract(tree, output_format="html", include_comments=False)
    if not body:
        raise InputError("no story was found on the page; was it saved before it had loaded?")
    return markup.fragment(body, title)


def _title(tree: Any) -> str:
    """The heading that the page's metadata bears out, or else that, less the site's name."""
    metadata = tree.xpath(
        "//meta[@property='og:title' or @name='twitter:title']/@content | //head/title/text()"
    )
    named = [" ".join(each.split()) for each in metadata if each.strip()]
    headings = [markup.words(each) for each in (tree.xpath("//h1") or tree.xpath("//h2")[:1])[:20]]
    site = {SITE_NAME.split(each)[-1] for each in named if SITE_NAME.search(each)}
    headings = [
        heading for heading in headings if 0 < heading.count(" ") < 40 and heading not in site
    ]
    borne_out = [heading for heading in headings if any(heading in each for each in named)]
    lone = len(set(headings)) == 1 and (tree.xpath("//h1") or not named)
    if borne_out or lone:
        return max(borne_out or headings, key=len)
    if named:
        return max(
            SITE_NAME.split(min(named, key=lambda each: (" " not in each, len(each)))), key=len
        )
    return "".join(headings[:1])


def feed(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    import feedparser

    # Given a string, feedparser would take it for an address; given a stream, it only parses.
    source = io.BytesIO(whole_text(stream).lstrip().encode())
    with damaged("RSS or Atom"):
        parsed = feedparser.parse(
            source,
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    if not parsed.entries and not parsed.get("version"):
        raise InputError("the file is damaged, or is not an RSS or Atom feed")
    for number, entry in enumerate(parsed.entries, 1):
        yield replace(_entry(entry), place=f"entry {number}")
    if parsed.bozo and not re.search(rb"</(?:rss|feed|rdf:RDF)>", source.getvalue()[-2000:]):
        raise InputError("the feed is cut short, so its last entries are missing")


def _entry(entry: Any) -> Story:
    texts = [*entry.get("content", ()), entry.get("summary_detail")]
    text = max(map(_plain, texts), key=len)
    columns = {key: entry[key] for key in ("link", "author", "published") if key in entry}
    id = entry.get("id") or entry.get("link", "")
    return Story(text, _plain(entry.get("title_detail")), id, columns=columns)


def _plain(content: Any) -> str:
    if not content or "html" not in content.type:
        return content.value if content else ""
    # RSS calls every description HTML, so one without tags keeps its line breaks.
    tagged = re.search(r"<[a-zA-Z]", content.value)
    return markup.fragment(content.value if tagged else f"<pre>{content.value}</pre>").text
