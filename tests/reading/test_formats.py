"""What each format gives, and how it is refused."""

import gzip
import io
import zipfile

import pytest
import xlsxwriter

from engine.article import Failure
from engine.reading.prose import find_prose
from tests.reading.forms import BODY, FORMS, RSS, TEXT, TITLE, pdf, rtf, word


def prose(text):
    return " ".join(paragraph.text for paragraph in find_prose(text).paragraphs)


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_title_and_prose(name, read_file):
    [article] = read_file(name, FORMS[name])
    assert article.id in (name, "7")
    assert article.title == TITLE
    assert prose(article.text) == prose(BODY)


def test_tracked_changes_in_word_are_accepted(read_file):
    def run(text, tag="t"):
        return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'

    changed = [
        f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('The council ')}"
        f"<w:del>{run('rejected', 'delText')}</w:del><w:ins>{run('approved')}</w:ins>",
        f"<w:moveFrom>{run(' today')}</w:moveFrom><w:hyperlink>{run(' the plan')}</w:hyperlink>"
        f"<w:moveTo>{run(' today.')}</w:moveTo>",
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Check with legal.</w:t></w:r>",
    ]
    [article] = read_file("tracked.docx", word([], changed))
    assert article.text == "The council approved the plan today."


def test_tracked_changes_in_rtf_are_accepted(read_file):
    source = r"{\rtf1 The council {\deleted\revauthdel1 rejected}{\revised approved} it.}"
    assert read_file("tracked.rtf", source)[0].text == "The council approved it."


def zipped(name, size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return out.getvalue()


def far_cell():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet().write_column("A1", ["text", BODY])
        book.worksheets()[0].write("XFD1000000", "stray")
    return out.getvalue()


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
REFUSED = {
    "empty.txt": (b"", "empty"),
    "blank.txt": (" \n", "empty"),
    "picture.txt": (bytes(range(256)) * 8, "binary"),
    "zeros.csv": (bytes(4000), "binary"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "save it as .docx"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "locked"),
    "cut.docx": (word()[:900], "damaged"),
    "cut.xlsx": (FORMS["table.xlsx"][:900], "damaged"),
    "cut.rtf": (rtf(TEXT)[:90], "damaged"),
    "cut.pdf": ("%PDF-1.4\n1 0 obj", "damaged"),
    "cut.txt.gz": (FORMS["packed.txt.gz"][:90], "damaged"),
    "cut.json": ('[{"text": "A', "line 1 column"),
    "deep.json": ("[" * 100_000, "nested"),
    "locked.pdf": (pdf([[(12, 600, TITLE)]], LOCK), "locked"),
    "scan.pdf": (pdf([[], [(9, 30, "Page 2")]]), "no text layer"),
    "shell.html": ("<html><body><script>load()</script></body></html>", "no story"),
    "other.xml": ("<config/>", "not an RSS or Atom feed"),
    "headers.csv": ("id,text\n", "no articles"),
    "long.txt": ("word " * 40_001, "200,000 characters"),
    "long.html": (f"<p>{'word ' * 200_000}", "200,000 characters"),
    "long.docx": (zipped("word/document.xml", 2_000_000), "200,000 characters"),
    "large.xlsx": (zipped("xl/sharedStrings.xml", 4_000_000), "200 MB"),
    "large.json.gz": (gzip.compress(b" " * 4_000_000), "200 MB"),
    "stray.xlsx": (far_cell(), "cells"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(name, read_file, monkeypatch):
    monkeypatch.setattr("engine.reading.decoding.MAX_BYTES", 3_000_000)
    monkeypatch.setattr("engine.reading.documents.MAX_MARKUP", 1_000_000)
    content, cause = REFUSED[name]
    [failure] = read_file(name, content)
    assert isinstance(failure, Failure)
    assert failure.message.startswith(f"{name}: ")
    assert cause in failure.message.removeprefix(name)


def test_a_feed_that_is_cut_short_gives_what_it_has_and_says_so(read_file):
    article, failure = read_file("cut.rss", RSS.removesuffix("</channel></rss>"))
    assert article.title == TITLE
    assert "cut short" in failure.message
