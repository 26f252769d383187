import csv
import json
import os
from dataclasses import replace

import lxml.html
import pytest
from python_calamine import CalamineWorkbook

from engine import __version__
from engine.article import InputError, Span
from engine.export import FORMATS, Layout, Record, excel, export
from engine.results import Draft, Headline, Problem, RankedEvent

HERE = Span(0, 4)
DENIED = RankedEvent(
    "Acme", "acquire", "Bolt", True, "", "past", "Acme", "Acme denied it.", 1.0, HERE, (), HERE
)
WARNED = Headline("Acme buys Bolt", warnings=(Problem("negation", "It was denied", HERE),))
DRAFT = Draft((Headline("Acme denies £2M deal"), WARNED), (DENIED,), ("Acme",), "This is opinion")
RECORDS = [
    Record("007", "Café row", DRAFT, columns={"desk": "Business", "id": "9", "secret": "hidden"}),
    Record("007", draft=DRAFT, chosen={"Push": WARNED}),
    Record("3", error="wire.csv, row 3: no text"),
]
LAYOUT = Layout(columns=("desk", "id"), presets=("Push",))
HOSTILE = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "{=1}", "<r><t>x</t></r>", "http://a.example"]


@pytest.fixture
def written(tmp_path):
    def write(format, records=RECORDS):
        path = tmp_path / f"out{FORMATS[format].suffix}"
        export(iter(records), path, format, LAYOUT)
        return path

    return write


def sheets(path):
    with CalamineWorkbook.from_path(path) as book:
        tables = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }
    return {
        name: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        for name, rows in tables.items()
    }


def table(path):
    if path.suffix == ".xlsx":
        return sheets(path)["Headlines"]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_has_the_note_the_error_the_stamp_and_only_kept_columns(written, format):
    path = written(format)
    text = str(sheets(path)) if format == "xlsx" else path.read_text("utf-8")
    for expected in ("This is opinion", "row 3: no text", __version__, "fluency", "Business"):
        assert expected in text
    assert "negated" in text and "hidden" not in text
    assert format == "events" or "It was denied" in text


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_table_of_articles(written, format):
    drafted, chosen, failed = table(written(format))
    assert (drafted["id"], drafted["title"], drafted["input id"]) == ("007", "Café row", "9")
    assert (drafted["headline"], drafted["warnings"]) == ("Acme denies £2M deal", "")
    assert drafted["alternatives"] == "Acme buys Bolt [Warning: It was denied]"
    assert drafted["events"] == "Acme | acquire | Bolt (negated, according to Acme)"
    assert chosen["headline"] == chosen["Push headline"] == "Acme buys Bolt"
    assert chosen["warnings"] == chosen["Push warnings"] == "It was denied"
    assert chosen["alternatives"] == "Acme denies £2M deal"
    assert (failed["headline"], failed["error"]) == ("", "wire.csv, row 3: no text")


def test_the_table_of_events(written):
    assert written("events").read_bytes().startswith(b"\xef\xbb\xbfid,")
    for event in (table(written("events"))[0], sheets(written("xlsx"))["Events"][0]):
        assert (event["predicate"], str(event["negated"])) == ("acquire", "True")
        assert (event["speaker"], event["sentence"]) == ("Acme", "Acme denied it.")


def test_json_and_json_lines_agree(written):
    rows = [json.loads(line) for line in written("jsonl").read_text("utf-8").splitlines()]
    assert rows == json.loads(written("json").read_bytes())
    assert rows[1]["chosen"]["Push"]["warnings"][0]["kind"] == "negation"
    assert [row["error"] for row in rows] == [None, None, "wire.csv, row 3: no text"]
    assert json.loads(written("json", []).read_bytes()) == []


def test_no_formula_runs_in_a_spreadsheet(written):
    records = [Record("1", title) for title in [*HOSTILE, "-5.5"]]
    assert [row["title"] for row in table(written("xlsx", records))] == [*HOSTILE, "-5.5"]
    inert = [f"'{title}" for title in HOSTILE[:5]] + HOSTILE[5:] + ["-5.5"]
    assert [row["title"] for row in table(written("csv", records))] == inert


def test_no_markup_runs_in_the_report(written):
    markup = "<script>x</script><img src=x>"
    event = replace(DENIED, subject=markup, speaker=markup)
    headline = Headline(markup, warnings=(Problem("kind", markup, HERE),))
    draft = Draft((headline, headline), (event,), (markup,), markup)
    record = Record(markup, markup, draft, markup, {"desk": markup})
    page = lxml.html.fromstring(written("html", [record]).read_bytes())
    assert not page.xpath("//script | //*[@src or @href]")
    assert page.findtext(".//h2") == markup


def test_nothing_is_cut_at_excels_limits(written, monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 4)
    long = "😀" * 17_000
    book = sheets(written("xlsx", [Record(str(n), long if n == 4 else "") for n in range(7)]))
    pages = book["Headlines"] + book["Headlines 2"] + book["Headlines 3"]
    assert [row["id"] for row in pages] == list("0123456")
    assert "Long text" in pages[4]["title"]
    assert "".join(row["text"] for row in book["Long text"]) == long
    assert {(row["sheet"], row["cell"]) for row in book["Long text"]} == {("Headlines 2", "B3")}


@pytest.mark.parametrize("format", FORMATS)
def test_a_failed_export_leaves_the_old_file_whole(written, format):
    def failing():
        yield RECORDS[0]
        raise OSError(28, "No space left on device")

    path = written(format)
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"out.* No space left"):
        written(format, failing())
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_an_export_never_overwrites_its_input(tmp_path):
    source, link = tmp_path / "wire.csv", tmp_path / "link.csv"
    source.write_text("id,text", encoding="utf-8")
    os.link(source, link)
    with pytest.raises(InputError, match="one of the inputs"):
        export(RECORDS, link, "csv", LAYOUT, [source])
    assert link.read_text("utf-8") == "id,text"
