"""Files that hold one story: text, Markdown, RTF and Word."""

import io
import re
from collections.abc import Iterator
from typing import IO, Any

from engine.article import MAX_CHARACTERS, TOO_LONG, InputError
from engine.reading import markup
from engine.reading.columns import Columns
from engine.reading.decoding import (
    MAX_MARKUP,
    check_size,
    damaged,
    lines,
    open_zip,
    whole_text,
    within_limit,
)
from engine.reading.stories import Story, printable

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w+ ?[:=].*?)\n\1 *\n", re.DOTALL)
FRONT_MATTER_TITLE = re.compile(r"""^title ?[:=] *(["']?)(.*)\1 *$""", re.MULTILINE)
RTF_PICTURE = re.compile(rb"[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*+")
RTF_DELETION = re.compile(
    r"(?<!\\)\{[^{}]{0,600}?\\deleted(?![a-z0])(?:[^{}\\]|\\.)*+\}", re.DOTALL
)
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORD_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
WORD_UNSEEN = [f"{WORD}{tag}" for tag in ("del", "moveFrom", "txbxContent", "pPr")]


def plain(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    yield Story(within_limit(lines(stream)))


def markdown(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    from markdown_it import MarkdownIt

    # Embedded pictures are not text; the addresses of links may take as much room as the text.
    source = (re.sub(r"\(data:[^()]*\)", "()", printable(line)) for line in lines(stream))
    text = within_limit(source, 2 * MAX_CHARACTERS)
    front = FRONT_MATTER.match(text)
    declared = front and FRONT_MATTER_TITLE.search(front[2])
    # Indents and ``wire quotes'' are prose here, not code.
    parser = MarkdownIt("commonmark", {"breaks": True}).disable(["code", "backticks"])
    html = parser.enable(["table", "strikethrough"]).render(text[front.end() if front else 0 :])
    yield markup.fragment(html, declared[2] if declared else "")


def rtf(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    from striprtf.striprtf import rtf_to_text

    check_size(stream)
    source = whole_text(io.BytesIO(RTF_PICTURE.sub(b"", stream.read()).rstrip(b"\0 \r\n")))
    if len(source) > MAX_MARKUP // 8:
        raise InputError(TOO_LONG)
    with damaged("RTF"):
        if not source.lstrip().startswith("{\\rtf") or not source.endswith("}"):
            raise ValueError
        text = rtf_to_text(RTF_DELETION.sub("", source), errors="replace")
    # RTF writes a character beyond U+FFFF as two halves.
    yield Story(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def word(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    import docx

    with damaged("Word"):
        parts = open_zip(stream, "Word").infolist()
        if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > MAX_MARKUP:
            raise InputError(TOO_LONG)
        document = docx.Document(stream)
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        title = ""
        paragraphs: list[str] = []
        for style, text in _word_paragraphs(document.element.body):
            name = styles.get(style)
            if name in ("title", "heading 1") and not title and len(paragraphs) < 3:
                title = text
            elif name != "caption":
                paragraphs.append(text)
    yield Story("\n\n".join(paragraphs), title)


def _word_paragraphs(body: Any) -> Iterator[tuple[str, str]]:
    """Each paragraph's style and text, as if every tracked change had been accepted."""
    text = ""
    for paragraph in body.iter(f"{WORD}p"):
        if not _is_seen(paragraph):
            continue
        runs = (run for run in paragraph.iter(f"{WORD}r") if _is_seen(run))
        text += "".join(_word_text(child) for run in runs for child in run)
        # A paragraph whose mark was deleted runs on into the next.
        if paragraph.find(f"{WORD}pPr/{WORD}rPr/{WORD}del") is None and text.strip():
            yield paragraph.style, text.strip()
            text = ""
    if text.strip():
        yield "", text.strip()


def _is_seen(element: Any) -> bool:
    hidden = element.find(f"{WORD}rPr/{WORD}vanish")
    if hidden is not None and hidden.get(f"{WORD}val") not in ("0", "false", "off"):
        return False
    return next(element.iterancestors(WORD_UNSEEN), None) is None


def _word_text(element: Any) -> str:
    tag = str(element.tag).removeprefix(WORD)
    return (element.text or "") if tag == "t" else WORD_CHARACTERS.get(tag, "")
