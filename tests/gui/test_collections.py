"""Many articles: importing, drafting all, the tables, exporting and evaluating."""

import csv
import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from engine.desk.store import Desk
from engine.evaluation import evaluate
from engine.methods import METHODS

DEALS = {
    "a": "Zenith Bank bought Harbor Trust on Monday.",
    "b": "Alder Foods denied buying Harbor Farms.",
    "c": "Firefighters rescued a dog from the river.",
}


@pytest.fixture
def deals(editor, tmp_path):
    path = tmp_path / "deals.csv"
    rows = [
        f"{id},{text.split()[0]} and {text.split()[2]},{text},desk {id},secret"
        for id, text in DEALS.items()
    ]
    path.write_text("\n".join(["id,title,text,section,notes", *rows]))
    editor.open(path)
    return path


def test_dropped_files_open_once_and_bad_ones_are_named(editor, tmp_path):
    (good := tmp_path / "good.txt").write_text(DEALS["a"])
    (empty := tmp_path / "empty.txt").write_text("")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in (empty, good, good)])
    place, buttons = QPointF(9, 9), Qt.MouseButton.LeftButton
    editor.window.dropEvent(
        QDropEvent(place, Qt.DropAction.CopyAction, data, buttons, Qt.KeyboardModifier.NoModifier)
    )
    editor.settle()
    assert [row.name for row in editor.listed] == ["good.txt"]
    assert "empty.txt" in editor.notice


def test_bad_rows_are_listed_with_their_places(editor, tmp_path):
    (path := tmp_path / "wire.jsonl").write_text(f'{{"text": "{DEALS["a"]}"}}\n{{oops\n{{"id": 3}}')
    editor.open(path)
    editor.click("Show which")
    assert len(editor.listed) == 1
    assert [line.split(":")[0][-1] for line in editor.dialog.text.toPlainText().splitlines()] == [
        "2",
        "3",
    ]


def test_the_window_asks_which_column_holds_the_text(editor, tmp_path):
    story = "Zenith Bank bought Harbor Trust on Monday for a sum that it did not disclose."
    (path := tmp_path / "two.csv").write_text(f"early,late\n{story},{story.replace('Mon', 'Fri')}")
    editor.open(path)
    editor.dialog.list.setCurrentRow(1)
    editor.click("Use Column", editor.dialog)
    assert "Friday" in editor.page.editor.text


def test_the_table_sorts_searches_and_opens(editor, deals, qtmodeltester):
    editor.press("F3")
    page = editor.window.articles
    editor.click("Draft all")
    qtmodeltester.check(page.articles)

    def column(name):
        return [page.articles.cell(row, name) for row in range(page.articles.rowCount())]

    assert all(column("headline"))
    page.table.sortByColumn(2, Qt.SortOrder.AscendingOrder)
    editor.settle()
    assert column("name") == ["b", "c", "a"]
    editor.press("Ctrl+F")
    editor.type("harbor")
    assert column("name") == ["b", "a"]
    page.table.setFocus()
    page.table.selectRow(0)
    editor.press("Return")
    assert editor.page.editor.isVisible() and editor.page.editor.text == DEALS["b"]


def test_event_search_finds_any_tense_and_leads_to_the_sentence(editor, deals):
    editor.press("Ctrl+Shift+D", "F4", "Tab")
    editor.type("buys")
    page = editor.window.events
    assert [(e.subject, bool(e.negated)) for e in page.found] == [
        ("Zenith Bank", False),
        ("Alder Foods", True),
    ]
    page.table.setFocus()
    page.table.setCurrentItem(page.table.topLevelItem(1))
    editor.press("Return")
    assert editor.page.editor.text == DEALS["b"]
    assert editor.highlighted == [page.found[1].sentence]


def test_draft_all_resumes_after_a_restart_but_not_with_other_settings(
    editor, tmp_path, monkeypatch
):
    rows = [json.dumps({"id": "same", "text": f"Police arrested {n} men."}) for n in range(2, 14)]
    (path := tmp_path / "many.jsonl").write_text("\n".join(rows))
    editor.open(path)
    saved, save = [], Desk.save_draft

    def stop_at_five(desk, story, *rest):
        save(desk, story, *rest)
        saved.append(story.key)
        if len(saved) == 5:
            editor.window.batcher.drafting.job.stopped.set()

    monkeypatch.setattr(Desk, "save_draft", stop_at_five)
    editor.do("draft_all")
    editor.restart()
    assert sum(bool(row.headline) for row in editor.listed) == 6
    editor.preferences.tune(beam=3)
    editor.click("Resume")
    assert "settings have changed" in editor.dialog.text()
    editor.click("Cancel", editor.dialog)
    editor.preferences.tune(beam=8)
    editor.do("draft_all")
    assert all(row.headline for row in editor.listed)
    assert [key for key in saved if key != 1] == list(range(2, 13))


def test_export_has_the_chosen_rows_columns_headlines_and_warnings(editor, deals, tmp_path):
    editor.press("Ctrl+J")
    editor.write("Alder Foods buys Harbor Farms")
    editor.will_name(tmp_path / "out")
    editor.do("export")
    dialog = editor.dialog
    dialog.format.setCurrentIndex(dialog.format.findData("csv"))
    dialog.rows.setCurrentIndex(dialog.rows.findData("Those with a chosen headline"))
    dialog.columns.item(0).setCheckState(Qt.CheckState.Checked)
    editor.click("Export…", dialog)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["headline"], row["section"]) == ("Alder Foods buys Harbor Farms", "desk b")
    assert row["warnings"] and row["events"] and "notes" not in row
    assert "warns about 1 chosen headline" in editor.notice


def test_export_drafts_what_it_must_and_never_overwrites_an_input(editor, deals, tmp_path):
    before = deals.read_bytes()
    editor.restart()
    for path in (deals, tmp_path / "out.json"):
        editor.will_name(path)
        editor.do("export")
        editor.dialog.format.setCurrentIndex(editor.dialog.format.findData("json"))
        editor.click("Export…", editor.dialog)
    assert deals.read_bytes() == before and "one of the inputs" in editor.notice
    rows = json.loads(path.read_text(encoding="utf-8"))
    assert [row["id"] for row in rows if row["headlines"]] == list(DEALS)


def test_compare_lists_every_method(editor, deals):
    editor.do("compare")
    table = editor.dialog.table
    rows = {item.text(0): item.text(1) for item in map(table.topLevelItem, range(len(METHODS)))}
    assert list(rows) == list(METHODS) and rows["quick"] == editor.suggestions[0]


def test_evaluate_shows_a_table_and_a_sweep(editor, deals):
    editor.do("evaluate")
    dialog = editor.dialog
    editor.click("Evaluate", dialog)
    assert dialog.table.topLevelItemCount() == 3 and "3 articles" in dialog.about.text()
    articles = [editor.session.desk.story(key).article for key in (1, 2, 3)]
    [expected] = evaluate(articles, ["quick"], editor.preferences.settings)
    assert dialog.table.topLevelItem(0).text(1).startswith(f"{expected.rouge1.mean:.1f} ")
    dialog.sweep.setCurrentIndex(dialog.sweep.findData("beam"))
    editor.click("Evaluate", dialog)
    assert dialog.plot.isVisible() and dialog.plot.ticks[-1] == "64"
    dialog.plot.grab()
