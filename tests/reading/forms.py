"""One story saved in every format."""

import csv
import gzip
import io
import json
import textwrap
from email.message import EmailMessage
from html import escape

import docx
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

TITLE = "Harlow backs ferry terminal"
PARAGRAPHS = [
    "HARLOW (AP) — The Harlow council approved a £4 million ferry terminal on Tuesday, ending a "
    "long-running dispute with the owners of the Café Noël.",
    "Mayor Ida Renn said the first boats would sail in June. “It’s overdue,” she said.",
    "The terminal will replace a wooden pier that was closed after a storm two winters ago, and "
    "will have room for three boats and a ticket office.",
]
BODY = "\n\n".join(PARAGRAPHS)
TEXT = f"{TITLE}\n\n{BODY}\n"
HTML = "".join(f"<p>{paragraph}</p>\n" for paragraph in PARAGRAPHS)
RECORD = {"id": "7", "title": TITLE, "text": BODY}
PAGE = f"""<html><head><meta charset="iso-8859-1"><title>{TITLE} | The Gazette</title></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article><h1>{TITLE}</h1>
<figure><img src="a.jpg"><figcaption>Gulls circle the old pier at dawn.</figcaption></figure>
{HTML}</article><footer>All rights reserved.</footer><script>track("x")</script></body></html>"""


def table(delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([RECORD.keys(), RECORD.values()])
    return out.getvalue()


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def word(paragraphs=PARAGRAPHS, xml=()):
    document = docx.Document()
    document.add_heading(TITLE, 0)
    document.add_paragraph("Gulls circle the old pier at dawn.", "Caption")
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    for each in xml:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w')}>{each}</w:p>"))
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def rtf(text):
    escaped = "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in text)
    return r"{\rtf1\ansi{\fonttbl{\f0 Times;}}" + escaped.replace("\n\n", "\\par\n") + "}"


def pdf(pages, trailer=""):
    """Each page is a list of (type size, height above the foot, text)."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    font = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>"
    for lines in pages:
        content = "\n".join(
            f"BT /F {size} Tf 72 {y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for size, y, text in lines
        )
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F{font}>>>>>>"
        )
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    kids = " ".join(f"{number} 0 R" for number in range(3, len(objects), 2))
    objects[1] = f"<</Type/Pages/Count {len(objects) // 2 - 1}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF"


def typeset():
    """Two pages that break in mid-sentence, under a running header."""
    lines = [line for each in PARAGRAPHS for line in [*textwrap.wrap(each, 52), ""]]
    return pdf(
        [
            (9, 760, "The Gazette, evening edition"),
            *([(20, 690, TITLE)] if number == 1 else []),
            *((12, 650 - 14 * row, line) for row, line in enumerate(part) if line),
            (9, 30, f"Page {number} of 2"),
        ]
        for number, part in enumerate([lines[:2], lines[2:]], 1)
    )


def single_file_page():
    message = EmailMessage()
    message.add_related(PAGE, subtype="html", cte="quoted-printable")
    return bytes(message)


RSS = f"""<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"
xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Gazette</title><item>
<title>{TITLE}</title><guid>7</guid><description>A teaser.</description>
<content:encoded><![CDATA[{HTML}]]></content:encoded></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Gazette</title><entry><id>7</id>
<title>{TITLE}</title><content type="html">{escape(HTML)}</content></entry></feed>"""
FORMS = {
    "utf8.txt": TEXT,
    "bom.txt": TEXT.encode("utf-8-sig"),
    "utf16.txt": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf16be.txt": ("\ufeff" + TEXT).encode("utf-16-be"),
    "windows.txt": TEXT.encode("cp1252"),
    "soft-hyphens.txt": TEXT.replace("”", '"').replace("er ", "e\xadr "),
    "dots.txt": ("." * 300 + f"\n\n{TEXT}").encode("cp1252"),
    "no-suffix": TEXT,
    "packed.txt.gz": gzip.compress(TEXT.encode()),
    "heading.md": f"# {TITLE}\n\n![Gulls](a.jpg)\n\n"
    + BODY.replace("Ida Renn", "[Ida **Renn**](https://example.org)"),
    "front.md": f'---\ntitle: "{TITLE}"\ndraft: true\n---\n{BODY}\n\n```\nplot(x)\n```',
    "story.docx": word(),
    "story.rtf": rtf(TEXT),
    "rtf.doc": rtf(TEXT),
    "story.pdf": typeset(),
    "latin1.html": PAGE.encode("cp1252"),
    "mislabelled.HTM": PAGE,
    "masthead.html": f"<title>{TITLE} - The Harlow Gazette</title><h1>The Harlow Gazette</h1>"
    f"<article><p class='caption'>Gulls circle the old pier at dawn.</p>{HTML}</article>",
    "story.mhtml": single_file_page(),
    "feed.rss": RSS,
    "windows.xml": RSS.encode("cp1252"),
    "feed.atom": ATOM,
    "table.csv": table(),
    "semicolons.csv": f"Ferry stories;;\r\n;;\r\n{table(';')};;\r\n".encode("cp1252"),
    "declared.csv": f"sep=|\n{table('|')}",
    "table.tsv": table("\t").encode("utf-16"),
    "table.csv.gz": gzip.compress(table().encode()),
    "table.xlsx": workbook(
        Notes=[["Exported for the desk"]],
        Stories=[["Stories"], [], ["ID", "Headline", "Body Text"], [7, TITLE, BODY]],
    ),
    "one.json": json.dumps({**RECORD, "pictures": [{"description": "Gulls"}]}, indent=1),
    "list.json": json.dumps([RECORD]),
    "wrapped.json": json.dumps({"description": "Export", "data": {"articles": [RECORD]}}),
    "list.jsonl": json.dumps([RECORD], indent=1),
    "html.jsonl": json.dumps({**RECORD, "text": HTML}),
    "rows.jsonl.gz": gzip.compress(json.dumps(RECORD, ensure_ascii=False).encode()),
}
