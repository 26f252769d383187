"""The main page: articles on the left, the story in the middle, the headline on the right."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QSplitter, QStackedWidget

from gui.checker import Checker
from gui.drafter import Drafter
from gui.panels.events import EventsView
from gui.panels.graph import GraphView
from gui.panels.own_headline import OwnHeadline
from gui.panels.sidebar import Sidebar
from gui.panels.sliders import Sliders
from gui.panels.story_editor import StoryEditor
from gui.panels.suggestions import Suggestions
from gui.panels.writer import Writer
from gui.widgets import STRETCH, action_button, column, frame, row, rule, tab_bar


class WritePage(QSplitter):
    def __init__(self, drafter: Drafter, checker: Checker) -> None:
        super().__init__()
        self.session = drafter.session
        self.sidebar = Sidebar(self.session)
        self.own_headline = OwnHeadline(checker)
        self.editor = StoryEditor(drafter)
        self.writer = Writer(checker)
        self.suggestions = Suggestions(drafter)
        self.candidates = self.suggestions.list
        self.sliders = Sliders(self.session.preferences)
        self.events = EventsView(drafter)
        self.graph = GraphView(drafter, self.candidates)
        self.views = tab_bar("Views of the story", "Events", "Word graph")
        self.middle = QSplitter(Qt.Orientation.Vertical)
        self._lay_out()
        self.candidates.chosen.connect(self._choose)
        self.candidates.typed.connect(self._start_typing)
        self.writer.wanted.connect(self._copy_suggestion)
        self.writer.finished.connect(self.finish)
        self.sidebar.list.entered_story.connect(self.focus_work)

    def _lay_out(self) -> None:
        views = QStackedWidget()
        views.addWidget(self.events)
        views.addWidget(self.graph)
        steering = frame(row(*map(action_button, (self.events.lead, self.events.ignore)), gap=2))
        self.views.currentChanged.connect(views.setCurrentIndex)
        self.views.currentChanged.connect(lambda view: steering.setVisible(view == 0))
        heading = row(self.views, STRETCH, steering, margins=(6, 0, 10, 0))
        self.middle.addWidget(frame(column(self.own_headline, self.editor, gap=0)))
        self.middle.addWidget(frame(column(heading, views, gap=2), "page"))
        parts = (self.writer, 2, rule(), self.suggestions, rule(), self.sliders)
        right = column(*parts, gap=9, margins=(16, 10, 16, 10))
        right.setStretchFactor(self.suggestions, 1)
        # On a short screen a heap of warnings scrolls, rather than stretching the window.
        scrolling = QScrollArea(widgetResizable=True)
        scrolling.setWidget(frame(right))
        scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolling.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolling.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 62)
        for part in (self.sidebar, self.middle, scrolling):
            self.addWidget(part)
        for splitter, sizes, shares in (
            (self, [220, 560, 500], [1, 5, 2]),
            (self.middle, [420, 220], [2, 1]),
        ):
            splitter.setHandleWidth(1)
            splitter.setChildrenCollapsible(False)
            splitter.setSizes(sizes)
            for place, share in enumerate(shares):
                splitter.setStretchFactor(place, share)

    def focus_work(self) -> None:
        """The headline if there is one, and otherwise the suggestions."""
        (self.writer.field if self.session.headline else self.candidates).setFocus()

    def _choose(self, text: str) -> None:
        replaced = self.session.headline not in ("", text)
        self.session.set_headline(text)
        self.writer.field.setFocus()
        if replaced:
            self.session.said.emit("Headline replaced. Undo brings the last one back.")

    def _start_typing(self, text: str) -> None:
        self.writer.field.setFocus()
        self.writer.field.insertPlainText(text)

    def _copy_suggestion(self) -> None:
        if self.candidates.current:
            self.candidates.choose(self.candidates.currentRow())
            self.writer.copy()

    def step(self, forward: bool) -> None:
        self.sidebar.step(forward)
        self.focus_work()

    def toggle_done(self) -> None:
        if story := self.session.story:
            self.session.update(replace(story, done=not story.done))

    def finish(self) -> None:
        if self.session.story and not self.session.story.done:
            self.toggle_done()
        with self.session.reporting():
            following = self.sidebar.next_to_do()
            if following is None:
                self.session.said.emit("That was the last story to do.")
            else:
                self.session.show(following)
        self.focus_work()

    def steer_word(self, wanted: bool) -> None:
        in_headline = QApplication.focusWidget() is self.writer.field
        self.session.steer_word((self.writer.field if in_headline else self.editor).word(), wanted)

    def next_preset(self) -> None:
        presets = self.writer.presets
        following = (presets.currentIndex() + 1) % presets.count()
        self.session.preferences.use_preset(presets.itemText(following))
