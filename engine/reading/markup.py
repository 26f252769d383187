"""HTML that is all story: a feed's entry, a table's cell, rendered Markdown."""

import re
from collections.abc import Iterator
from typing import Any

from engine.article import MAX_CHARACTERS, TOO_LONG, InputError
from engine.reading.stories import Story, printable

LOOKS_LIKE_HTML = re.compile(
    r"\s*<(?:[a-z][a-z1-6]*(?:\s[^<>]*)?/?>|!--|!doctype)|.*</(?:p|a)>", re.I
)
MAX_TAGS = 2 * MAX_CHARACTERS
"""Checked first, because a tree takes many times the memory of its source."""
BLOCKS = ("p", "div", "li", "blockquote", "tr", "section", "dd", *(f"h{n}" for n in range(1, 7)))
NOT_STORY = ("head", "script", "style", "figure", "figcaption", "iframe", "svg", "del", "s")


def parse(html: str) -> Any:
    from lxml.html import HTMLParser, document_fromstring

    if html.count("<") > MAX_TAGS:
        raise InputError(TOO_LONG)
    # The text is decoded already, so whatever encoding it declares no longer applies.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return document_fromstring(printable(html).encode() + b"<p>", parser=parser)


def words(element: Any) -> str:
    return " ".join(element.text_content().split())


def fragment(html: str, title: str = "") -> Story:
    """The text with a blank line between paragraphs. A heading at the top is the title."""
    from lxml.etree import strip_elements

    tree = parse(html)
    strip_elements(tree, *NOT_STORY, with_tail=False)
    for code in tree.xpath("//pre[code]"):
        code.drop_tree()
    heading = next(tree.iter("h1", "h2", "h3"), None)
    if heading is not None and words(tree).startswith(words(heading)):
        title = title or words(heading)
        heading.drop_tree()
    text = "\n".join(line.strip() for line in "".join(_pieces(tree)).split("\n"))
    return Story(re.sub(r"\n{3,}", "\n\n", text).strip(), title)


def _pieces(tree: Any) -> Iterator[str]:
    from lxml.etree import iterwalk

    for event, element in iterwalk(tree, events=("start", "end")):
        opening = event == "start"
        if element.tag in BLOCKS:
            yield "\n\n"
        elif opening:
            yield {"br": "\n", "td": " | ", "th": " | "}.get(element.tag, "")
        text = (element.text if opening else element.tail) or ""
        yield text if opening and element.tag == "pre" else re.sub(r"\s+", " ", text)
