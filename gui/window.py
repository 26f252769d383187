"""The main window: it holds the pages, joins the parts, and remembers its layout."""

from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from gui.batching import Batcher
from gui.checker import Checker
from gui.desks import Desks, default_desk
from gui.drafter import Drafter
from gui.importing import Importer
from gui.menus import Menus
from gui.panels.articles_page import ArticlesPage
from gui.panels.articles_view import ArticlesView
from gui.panels.bars import JobBar, Notice
from gui.panels.events_page import EventsPage
from gui.panels.welcome import Welcome
from gui.panels.write_page import WritePage
from gui.preferences import Preferences
from gui.session import Session
from gui.threads import Lane, ignore
from gui.widgets import STRETCH, action_button, column, frame, label, row, tab_bar

MESSAGE_MS = 8000
HOLD_SECONDS = 5
STOP_SECONDS = 0.5
"""How long a job gets to tidy up, when its desk is about to close."""


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.session = session = Session(self, preferences)
        self.drafter, self.checker, self.notice = Drafter(session), Checker(session), Notice()
        self.desks = Desks(self, session, self.notice)
        self.importer = Importer(self, session, self.notice)
        self.batcher = Batcher(self, session, self.notice)
        self.pages = tab_bar("Pages", "Write", "All articles", "All events")
        self.write = WritePage(self.drafter, self.checker)
        self.articles = ArticlesPage(session, self.batcher.draft_all)
        self.events = EventsPage(session)
        self.menus = Menus(self)
        self.welcome = Welcome(self.menus.commands)
        self.saved = label(style="muted")
        self._may_close = False
        self._painted = Event()
        self._lay_out()
        self._connect()
        self._restore_layout()
        # Loading the models hogs the interpreter, so it waits until the window can be seen.
        for lane in (self.drafter.graphs, self.checker.lane):
            lane.submit("hold", partial(self._painted.wait, HOLD_SECONDS), ignore, ignore)
        self.drafter.warm_up()
        self.desks.start()
        self._show_page()
        self._show_saving()
        if preferences.trouble:
            self.notice.tell(preferences.trouble)

    def _lay_out(self) -> None:
        self.stack = QStackedWidget()
        for page in (self.write, self.articles, self.events, self.welcome):
            self.stack.addWidget(page)
        tools = [action_button(self.menus.commands[n]) for n in ("paste_story", "open", "export")]
        for tool in tools:
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header = frame(
            row(self.pages, STRETCH, *tools, gap=2, margins=(8, 0, 10, 0)), "header"
        )
        self.setCentralWidget(frame(column(self.header, self.notice, self.stack, gap=0)))
        for part in (self.importer.bar, self.batcher.drafting, self.batcher.exporting, self.saved):
            self.statusBar().addPermanentWidget(part)
        for bar in self.statusBar().findChildren(JobBar):
            bar.hide()
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(8, 0, 10, 0)
        self.setAcceptDrops(True)

    def _connect(self) -> None:
        session = self.session
        session.said.connect(lambda text: self.statusBar().showMessage(text, MESSAGE_MS))
        session.saving_changed.connect(self._show_saving)
        session.opened.connect(self._show_page)
        self.pages.currentChanged.connect(self._show_page)
        self.write.sidebar.articles.loaded.connect(self._open_any)
        self.write.writer.field.story_pasted.connect(self.importer.paste)
        self.importer.arrived.connect(self.write.sidebar.search.clear)
        self.importer.desk_given.connect(self.desks.open)
        self.importer.arrived.connect(self._start_writing)
        self.articles.table.entered_story.connect(self._start_writing)
        self.events.entered_story.connect(lambda: self.go_to(self.write.events.table))
        self.desks.leaving.connect(self._stop_jobs)
        self.desks.entered.connect(self.write.sidebar.search.clear)
        self.desks.entered.connect(self.batcher.offer_to_resume)

    def _show_page(self) -> None:
        story = self.session.story
        pages = (self.write, self.articles, self.events)
        page = pages[self.pages.currentIndex()] if story else self.welcome
        self.header.setVisible(bool(story))
        if page is not self.stack.currentWidget() or not self.isVisible():
            self.stack.setCurrentWidget(page)
            (self.write.focus_work if page is self.write else page.setFocus)()

    def _open_any(self) -> None:
        """A desk with articles always has one open."""
        sidebar = self.write.sidebar
        if not self.session.story and sidebar.articles.keys:
            self.session.show(sidebar.articles.keys[0])
        elif not self.session.story:
            sidebar.search.clear()

    def _start_writing(self) -> None:
        self.pages.setCurrentIndex(0)
        self.write.focus_work()

    @property
    def busy(self) -> bool:
        """Whether anything is still being read, drafted, checked or exported."""
        return (
            self.drafter.pause.isActive()
            or self.checker.pause.isActive()
            or any(lane.busy for lane in self.findChildren(Lane))
            or any(bar.busy for bar in self.findChildren(JobBar))
        )

    def receive(self, paths: list[Path]) -> None:
        """From a second launch."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.importer.open(paths)

    def go_to(self, part: QWidget) -> None:
        self.pages.setCurrentIndex(0)
        part.setFocus()

    def find_article(self) -> None:
        if self.articles.isVisible():
            self.articles.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
        else:
            self.go_to(self.write.sidebar.search)
            self.write.sidebar.search.selectAll()

    @property
    def _list(self) -> ArticlesView:
        return self.articles.table if self.articles.isVisible() else self.write.sidebar.list

    def remove_selected(self) -> None:
        self.write.sidebar.remove(self._list.selected_keys())

    def choose_export(self) -> None:
        self.batcher.choose_export(self._list.articles.keys, self._list.selected_keys())

    def _show_saving(self) -> None:
        path = self.session.desk.path
        self.setWindowTitle(
            f"{path.stem} – Hedsmith" if path and path != default_desk() else "Hedsmith"
        )
        self.saved.setText("Not saved" if self.session.at_risk else "All changes saved")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted.is_set():
            QTimer.singleShot(0, self._painted.set)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.importer.take(event.mimeData())

    def _restore_layout(self) -> None:
        self.resize(QSize(1360, 860).boundedTo(self.screen().availableSize()))
        for name, restore in (
            ("geometry", self.restoreGeometry),
            ("columns", self.write.restoreState),
            ("rows", self.write.middle.restoreState),
        ):
            if isinstance(state := self.session.preferences.stored.value(name), QByteArray):
                restore(state)

    def _stop_jobs(self) -> None:
        self.importer.waiting.clear()
        for bar in self.findChildren(JobBar):
            bar.stop(STOP_SECONDS)

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self.desks.would_lose_work():
            self.desks.warn_of_loss("Quit Anyway", self._close_anyway)
            event.ignore()
            return
        stored = self.session.preferences.stored
        stored.setValue("geometry", self.saveGeometry())
        if self.write.isVisible():
            stored.setValue("columns", self.write.saveState())
            stored.setValue("rows", self.write.middle.saveState())
        stored.sync()
        self._stop_jobs()
        for lane in self.findChildren(Lane):
            lane.stop()
        self.session.desk.close()
