"""From a pasted story to a checked headline on the clipboard."""

import random
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine import methods
from engine.analysis import analyse
from engine.results import Draft, Headline
from engine.style.fit import Fit
from engine.style.presets import load_presets
from gui.marks import borrowed_look

TOLL = "Seven people died when a bus crashed near Alder Creek on Monday. The road is closed."
PLANT = "Corvin Steel may close its Redfield plant next year. The plant employs 900 people."


def clipboard():
    return QApplication.clipboard().text()


def test_paste_enter_enter_copies_a_checked_headline(editor):
    assert editor.window.welcome.isVisible()
    QApplication.clipboard().setText(TOLL)
    editor.press("Ctrl+V", "Return")
    assert editor.field.toPlainText() == editor.suggestions[0]
    assert editor.verdict == "No problems found"
    editor.press("Return")
    assert clipboard() == editor.suggestions[0]


def test_a_story_pasted_into_the_headline_becomes_a_new_story(editor):
    bridge = editor.sample("bridge")
    editor.write("Bridge to close")
    QApplication.clipboard().setText(bridge.replace("Tanner", "Miller"))
    editor.press("Ctrl+V")
    assert [row.chosen for row in editor.listed] == [True, False]
    assert "Miller" in editor.page.editor.text


def test_typing_is_checked_and_a_warning_can_be_dismissed_and_restored(editor):
    editor.paste(PLANT)
    editor.write("Corvin Steel closes Redfield plant")
    assert editor.marked(editor.field, "dangerTint") == ["closes"]
    assert "may" in editor.verdict
    editor.click("Show")
    assert "may" in " ".join(editor.highlighted)
    editor.click("Dismiss")
    assert editor.verdict == "1 warning dismissed"
    assert editor.marked(editor.field, "dangerTint") == []
    assert editor.listed[0].warnings == 0
    editor.click("Restore")
    assert editor.listed[0].warnings == 1


def test_an_edit_rechecks_every_chosen_headline_and_copying_asks_first(editor):
    editor.paste(TOLL)
    editor.write("Seven die in Alder Creek bus crash")
    editor.press("Ctrl+]")
    editor.write("Bus crashes near Alder Creek")
    assert editor.listed[0].warnings == 0
    editor.select("Seven")
    editor.type("Nine")
    assert editor.listed[0].warnings == 1
    assert "Search result: " in editor.verdict
    assert not any("7" in text or "even" in text for text in editor.suggestions)
    editor.click("Fix")
    assert editor.field.text == "Seven die in Alder Creek bus crash"
    editor.press("Ctrl+Shift+C")
    editor.click("Cancel", editor.dialog)
    assert clipboard() == TOLL
    editor.press("Ctrl+Shift+C")
    editor.click("Copy Anyway", editor.dialog)
    assert clipboard() == editor.field.text


def test_leaving_a_story_straight_after_an_edit_still_rechecks_it(editor):
    editor.paste(PLANT)
    editor.paste(TOLL)
    editor.write("Seven die in Alder Creek bus crash")
    editor.select("Seven")
    QTest.keyClicks(editor.page.editor, "Nine")
    editor.page.step(forward=False)
    editor.settle()
    assert [row.warnings for row in editor.listed] == [0, 1]


def test_a_headline_that_cannot_be_checked_is_never_called_clean(editor):
    editor.paste(TOLL)
    editor.write("Bus crashes near Alder Creek")
    editor.page.editor.setFocus()
    editor.press("Ctrl+A", "Backspace")
    assert editor.verdict.startswith("Not checked")
    assert editor.suggestions == []


def test_an_articles_own_headline_is_checked(editor):
    editor.paste(f"Corvin Steel closes Redfield plant\n\n{PLANT}")
    assert "may" in editor.page.own_headline.verdict.text
    editor.select("closes")
    editor.type("may close")
    assert editor.page.own_headline.verdict.text == "No problems found"


def test_sources_are_highlighted_after_emoji_accents_and_windows_line_ends(editor):
    editor.paste(
        "Café owner José Núñez 🎉🎉 opened a shop.\r\n\r\nThieves robbed the bakery on Monday."
    )
    editor.write("Thieves rob bakery")
    assert editor.highlighted == ["Thieves robbed", "bakery"]
    editor.press("Home", "Right")
    assert editor.highlighted == ["Thieves"]
    events = editor.page.events
    row = [event.subject for event in events.events].index("Thieves")
    events.table.setCurrentItem(events.table.topLevelItem(row))
    assert editor.highlighted[0] == "Thieves robbed"


def test_selecting_a_suggestion_shows_its_source_and_leaves_the_field(editor):
    text = editor.sample("bridge")
    editor.press("Down")
    sources = editor.page.candidates.headlines[1].sources
    assert all(text[slice(*s.source)] in " ".join(editor.highlighted) for s in sources if s.source)
    assert editor.field.text == ""


def test_words_that_are_not_the_articles_own_are_marked(editor):
    editor.paste("Corvin Steel bought a mill in Redfield on Monday.")
    QTest.keyClick(editor.page.candidates, "C")  # Typing among the suggestions starts a headline.
    editor.type("orvin Steel purchases mill")
    assert editor.field.text == "Corvin Steel purchases mill"
    marks = editor.field.extraSelections()
    assert [m.cursor.selectedText() for m in marks if m.format == borrowed_look()] == ["purchases"]


def test_200_rapid_slider_moves_end_on_the_right_result_without_reparsing(editor, monkeypatch):
    text = editor.sample("bridge")
    editor.write("My own words")
    analysis, before = analyse(text), editor.suggestions
    monkeypatch.setattr("engine.analysis.analyse", lambda *_: pytest.fail("parsed again"))
    sliders, chance = editor.page.sliders.sliders, random.Random(1)
    for _ in range(199):
        slider = chance.choice(list(sliders.values()))
        slider.setValue(chance.randint(slider.minimum(), slider.maximum()))
        QApplication.processEvents()
    sliders["events"].setValue(1)
    editor.settle()
    settings = editor.preferences.settings
    assert (settings.beam, settings.events) == (sliders["beam"].value(), 1)
    assert editor.suggestions == [h.text for h in methods.draft(analysis, settings).headlines]
    assert editor.suggestions != before
    assert editor.field.text == "My own words"
    editor.click("Reset")
    assert editor.suggestions == before


def test_rewrites_join_without_moving_the_selected_row(editor, monkeypatch):
    release, real = Event(), methods.draft

    def held_back(analysis, settings, steering):
        if settings.method != "full":
            return real(analysis, settings, steering)
        release.wait(30)
        return Draft(tuple(Headline(f"Rewrite {n}", rewritten=True) for n in range(5)), ())

    monkeypatch.setattr(methods, "draft", held_back)
    editor.sample("bridge")
    editor.page.suggestions.own_words.click()
    editor.wait(lambda: editor.window.drafter.activity == "Rewriting…")
    QTest.keyClick(editor.page.candidates, Qt.Key.Key_Down)
    selected = editor.suggestions[1]
    release.set()
    editor.settle()
    assert editor.suggestions == ["Rewrite 0", selected, "Rewrite 1", "Rewrite 2", "Rewrite 3"]
    assert editor.page.candidates.currentRow() == 1


def test_the_switch_chooses_between_full_and_quick(editor):
    text = editor.sample("merger")
    editor.click("Article's words only")
    assert editor.preferences.settings.method == "full"
    assert editor.window.drafter.draft == methods.draft(analyse(text), editor.preferences.settings)
    assert editor.window.drafter.draft.keywords[0] in editor.page.suggestions.keywords.text()


def test_presets_drive_drafting_and_each_keeps_its_headline(editor):
    editor.sample("bridge")
    chosen = {}
    for name, fit in editor.preferences.presets.items():
        assert editor.page.writer.presets.currentText() == name
        assert editor.suggestions and all(map(fit.holds, editor.suggestions))
        editor.press("Ctrl+1")
        chosen[name] = editor.field.text
        preview = editor.page.writer.meter.preview.text()
        editor.press("Ctrl+]")
    assert editor.session.story.chosen == chosen
    assert preview.count("\n") == 1 and preview.replace("\n", " ") == chosen["Print"]
    editor.preferences.use_preset("Print")
    editor.press("Ctrl+C")
    assert clipboard() == preview


def test_the_meter_says_in_words_what_is_over_and_shows_the_cut(editor):
    editor.paste(TOLL)
    editor.preferences.use_preset("Push")
    editor.write("Seven people die when bus crashes near Alder Creek on Monday")
    meter = editor.page.writer.meter
    assert meter.reading.text() == "60 of 50 characters, 10 over"
    assert meter.preview.text() == "Seven people die when bus crashes near Alder Creek …"


def test_presets_can_be_edited(editor):
    editor.sample("bridge")
    editor.do("presets")
    dialog = editor.dialog
    dialog.list.setCurrentRow(1)
    dialog.name.setText("Watch")
    editor.click("Add", dialog)
    dialog.limit.setValue(36)
    assert dialog.meter.preview.text().endswith("…")
    editor.click("Save", dialog)
    assert (load_presets()["Watch"], load_presets()["Push"]) == (Fit(36), Fit(50))
    assert editor.suggestions and all(len(text) <= 36 for text in editor.suggestions)


def test_case_applies_to_suggestions_and_the_field(editor):
    editor.paste(TOLL)
    editor.write("Bus crashes near Alder Creek")
    editor.page.writer.cases.setFocus()
    editor.press("Down")
    assert editor.field.text == "Bus Crashes Near Alder Creek"
    editor.press("End")
    assert all(text.isupper() for text in editor.suggestions)
    editor.press("Home")
    assert editor.field.text == "Bus crashes near Alder Creek"


def test_replacing_a_headline_and_removing_an_article_can_be_undone(editor):
    editor.paste(TOLL)
    editor.write("Bus crashes")
    editor.press("Ctrl+1", "Ctrl+Z")
    assert editor.field.text == "Bus crashes"
    editor.page.sidebar.list.setFocus()
    editor.press("Del")
    assert editor.listed == [] and editor.window.welcome.isVisible()
    editor.press("Ctrl+Z")
    assert editor.field.text == "Bus crashes" and len(editor.listed) == 1


def test_done_goes_to_the_next_story_still_to_do(editor):
    editor.click("Try four fictional samples")
    editor.press("Ctrl+J", "Ctrl+Return", "Ctrl+K", "Ctrl+K", "Ctrl+Return")
    assert [row.done for row in editor.listed] == [True, True, False, False]
    assert editor.session.story.article.id == "3-merger.txt"
    assert editor.page.sidebar.list.currentIndex().row() == 2


def test_an_engine_error_stays_on_its_article_and_out_of_the_log(editor, monkeypatch, home):
    def broken(analysis, *_):
        raise KeyError(analysis.text)

    with monkeypatch.context() as patch:
        patch.setattr(methods, "draft", broken)
        editor.paste(TOLL)
    assert "internal error" in editor.page.suggestions.note.text()
    editor.paste(PLANT)
    assert editor.suggestions and not editor.page.suggestions.note.isVisible()
    assert [bool(row.error) for row in editor.listed] == [True, False]
    log = (home / "hedsmith.log").read_text(encoding="utf-8")
    assert "KeyError" in log and "Alder" not in log
