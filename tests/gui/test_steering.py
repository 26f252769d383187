"""The editor steers the search by event, word and selection, and overrules furniture."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.theme import colour


def pick_event(editor, word):
    events = editor.page.events
    row = next(row for row, event in enumerate(events.events) if word in event.predicate)
    events.table.setFocus()
    events.table.setCurrentItem(events.table.topLevelItem(row))


def test_lead_with_an_event_and_take_it_back(editor):
    editor.sample("bridge")
    before = editor.suggestions
    pick_event(editor, "oppose")
    editor.press("Ctrl+Shift+L")
    assert "oppose" in editor.suggestions[0]
    editor.click("Lead with “opposed”")
    assert editor.suggestions == before


def test_an_ignored_event_stays_ignored_when_text_is_added_above_it(editor):
    editor.paste("Thieves robbed a bank in Redfield on Monday. Police arrested two men.")
    assert "rob" in editor.suggestions[0]
    pick_event(editor, "rob")
    editor.click("Ignore")
    editor.page.editor.setFocus()
    editor.press("Ctrl+Home")
    editor.type("Armed ")
    assert editor.suggestions and not any("rob" in text for text in editor.suggestions)
    pick_event(editor, "rob")
    assert editor.page.events.ignore.isChecked()


def test_must_include_and_avoid_a_word(editor):
    editor.sample("bridge")
    editor.select("cracks")
    editor.press("Ctrl+Shift+I")
    assert editor.suggestions and all("crack" in text for text in editor.suggestions)
    editor.press("Ctrl+Shift+X")
    assert editor.suggestions and not any("crack" in text for text in editor.suggestions)
    assert list(editor.page.suggestions.chips.chips) == ["Avoid “cracks”"]


def test_the_context_menu_offers_the_word_under_the_mouse(editor):
    editor.sample("bridge")
    story = editor.page.editor
    point = story.cursorRect(story.document().find("inspec")).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, QPoint())
    QApplication.sendEvent(story.viewport(), event)
    menu = QApplication.activePopupWidget()
    menu.actions()[1].trigger()
    menu.close()
    assert editor.session.story.steering.banned == ("inspectors",)


def test_headline_one_item_of_a_round_up(editor):
    editor.sample("roundup")
    editor.select("Health officials reopened")
    editor.press("Ctrl+Shift+H")
    assert "beach" in editor.suggestions[0]
    assert not any("mill" in text for text in editor.suggestions)


def test_furniture_is_greyed_and_can_be_overruled(editor):
    def greyed():
        marks = editor.page.editor.extraSelections()
        faint = (m for m in marks if m.format.foreground() == colour("faint"))
        return " ".join(mark.cursor.selectedText() for mark in faint)

    editor.sample("bridge")
    assert "Maren Okafor" in greyed()
    editor.select("By Maren Okafor, staff writer")
    editor.do("news")
    assert "Maren Okafor" not in greyed()
    editor.select("Shop owners")
    editor.press("Right")
    editor.do("furniture")
    assert "opposed the plan" in greyed()
    assert not any("oppose" in event.predicate for event in editor.page.events.events)


def test_the_graph_shows_the_selected_path_and_leads_to_the_story(editor):
    editor.sample("bridge")
    editor.press("Ctrl+G")
    graph = editor.page.graph
    first = [graph.picture.vertices[vertex].word for vertex in graph.picture.path]
    editor.press("Down")
    path = graph.picture.path
    assert path and [graph.picture.vertices[vertex].word for vertex in path] != first
    graph.grab()
    boxes = list(graph.boxes.values())
    assert set(path) < set(graph.boxes)
    assert not any(a.intersects(b) for place, a in enumerate(boxes) for b in boxes[:place])
    QTest.mouseClick(graph, Qt.MouseButton.LeftButton, pos=graph.boxes[path[0]].center().toPoint())
    assert graph.picture.vertices[path[0]].word.lower() in editor.highlighted[0].lower()
