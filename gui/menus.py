"""Every command, its shortcut and its place in the menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QTextEdit

from gui.dialogs.compare import CompareDialog
from gui.dialogs.evaluate import EvaluateDialog
from gui.dialogs.presets import PresetsDialog
from gui.dialogs.small import AboutDialog, KeysDialog
from gui.panels.writer import CASE_NAMES
from gui.theme import SCHEMES, icon
from gui.widgets import literal

if TYPE_CHECKING:
    from gui.window import Window

Key = QKeySequence.StandardKey
SUGGESTIONS = 5


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.window, self.session = window, window.session
        self.preferences = self.session.preferences
        self.commands: dict[str, QAction] = {}
        self._need_story: list[QAction] = []
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Story", self._story),
            ("Head&line", self._headline),
            ("&View", self._view),
            ("&Analysis", self._analysis),
            ("&Help", self._help),
        ):
            self._menu = window.menuBar().addMenu(title)
            fill()
        self.session.changed.connect(self._refresh)
        self._refresh()

    def _add(
        self,
        name: str,
        text: str,
        act: Callable[[], object],
        key: str | Key = "",
        story: bool = False,
    ) -> QAction:
        action = self.commands[name] = self._menu.addAction(text)
        action.triggered.connect(lambda: act())
        if isinstance(key, Key):
            action.setShortcuts(key)
        else:
            action.setShortcuts(QKeySequence.listFromString(key) if key else [])
        if story:
            self._need_story.append(action)
        return action

    def _refresh(self) -> None:
        story = self.session.story
        for action in self._need_story:
            action.setEnabled(bool(story))
        self.commands["done"].setChecked(bool(story and story.done))

    def _file(self) -> None:
        add, window, importer, desks = (
            self._add,
            self.window,
            self.window.importer,
            self.window.desks,
        )
        add("paste_story", "&Paste as New Story", importer.paste, "Ctrl+Shift+V; Ctrl+N")
        add("open", "&Open…", importer.choose_files, Key.Open)
        add("open_folder", "Open &Folder…", importer.choose_folder)
        self.recent = self._menu.addMenu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self._menu.addSeparator()
        add("draft_all", "Draft &All", window.batcher.draft_all, "Ctrl+Shift+D", story=True)
        add("export", "&Export…", window.choose_export, "Ctrl+E", story=True)
        self._menu.addSeparator()
        add("new_desk", "&New Desk…", desks.choose_new)
        add("open_desk", "Open &Desk…", desks.choose, "Ctrl+Shift+O")
        add("default_desk", "Open Defaul&t Desk", desks.open_default)
        add("copy_desk", "&Save Desk As…", desks.choose_copy)
        add("clear_desk", "&Clear Desk…", desks.ask_to_clear)
        self._menu.addSeparator()
        add("quit", "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        for name, picture, text in (
            ("paste_story", "paste", "Paste story"),
            ("open", "open", "Open"),
            ("export", "export", "Export"),
        ):
            self.commands[name].setIcon(icon(picture))
            self.commands[name].setIconText(text)
            self.commands[name].setIconVisibleInMenu(False)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self.preferences.recent():
            self.recent.addAction(literal(str(path)), partial(self.window.importer.open, [path]))
        self.recent.addSeparator()
        forget = self.recent.addAction("Clear List", self.preferences.forget_recent)
        forget.setEnabled(bool(self.preferences.recent()))

    def _edit(self) -> None:
        add, window = self._add, self.window
        add("undo", "&Undo", partial(self._step, "undo"), Key.Undo)
        add("redo", "&Redo", partial(self._step, "redo"), Key.Redo)
        self._menu.addSeparator()
        add("cut", "Cu&t", partial(_in_text, "cut", lambda: None), Key.Cut)
        add("copy", "&Copy", partial(_in_text, "copy", window.write.writer.copy), Key.Copy)
        add("paste", "&Paste", partial(_in_text, "paste", window.importer.paste), Key.Paste)
        self._menu.addSeparator()
        add("find", "&Find Article", window.find_article, Key.Find, story=True)
        presets = add(
            "presets", "Fit Pre&sets…", lambda: PresetsDialog(window, self.session).open()
        )
        presets.setMenuRole(QAction.MenuRole.NoRole)

    def _step(self, way: str) -> None:
        """The story's text has an undo history of its own."""
        editor = self.window.write.editor
        document = editor.document()
        possible = document.isUndoAvailable() if way == "undo" else document.isRedoAvailable()
        getattr(editor if editor.hasFocus() and possible else self.session.undo, way)()

    def _story(self) -> None:
        add, page = partial(self._add, story=True), self.window.write
        add("finish", "&Done, Next Story", page.finish, "Ctrl+Return; Ctrl+Enter")
        add("done", "&Marked Done", page.toggle_done).setCheckable(True)
        add("next", "&Next Story", partial(page.step, True), "Ctrl+J")
        add("previous", "&Previous Story", partial(page.step, False), "Ctrl+K")
        self._menu.addSeparator()
        self._menu.addActions([page.events.lead, page.events.ignore])
        add("require", "Must &Include Word", partial(page.steer_word, True), "Ctrl+Shift+I")
        add("ban", "A&void Word", partial(page.steer_word, False), "Ctrl+Shift+X")
        page.editor.menu_actions = [
            add("only", "&Headline This Selection", page.editor.headline_selection, "Ctrl+Shift+H"),
            add("news", "Treat as Ne&ws", partial(page.editor.rule, False)),
            add("furniture", "Treat as &Furniture", partial(page.editor.rule, True)),
        ]
        self._menu.addSeparator()
        remove = add("remove", "&Remove", self.window.remove_selected, "Del; Ctrl+Backspace")
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        for view in (page.sidebar.list, self.window.articles.table):
            view.addAction(remove)

    def _headline(self) -> None:
        add, page = partial(self._add, story=True), self.window.write
        add("copy_headline", "&Copy Headline", page.writer.copy, "Ctrl+Shift+C")
        add("write", "&Edit Headline", partial(self.window.go_to, page.writer.field), "Ctrl+L")
        add("suggestions", "&Go to Suggestions", partial(self.window.go_to, page.candidates), "Esc")
        menu, self._menu = self._menu, self._menu.addMenu("&Use Suggestion")
        for row in range(SUGGESTIONS):
            choose = partial(page.candidates.choose, row)
            add(f"choose_{row + 1}", f"Suggestion &{row + 1}", choose, f"Ctrl+{row + 1}")
        self._menu = menu
        menu.addSeparator()
        add("next_preset", "Next &Preset", page.next_preset, "Ctrl+]")
        cases = menu.addMenu("Ca&se")
        _choices(cases, CASE_NAMES, lambda: self.preferences.settings.case, page.writer.set_case)

    def _view(self) -> None:
        pages, views = self.window.pages, self.window.write.views
        for place in range(pages.count()):
            show = partial(pages.setCurrentIndex, place)
            self._add(f"page_{place}", pages.tabText(place).title(), show, f"F{place + 2}", True)
        self._menu.addSeparator()
        toggle = self._add(
            "graph",
            "Word &Graph",
            lambda: views.setCurrentIndex(toggle.isChecked()),
            "Ctrl+G",
            True,
        )
        toggle.setCheckable(True)
        views.currentChanged.connect(lambda view: toggle.setChecked(bool(view)))
        names = {name: name.title() for name in SCHEMES}
        themes = self._menu.addMenu("&Theme")
        _choices(themes, names, lambda: self.preferences.theme, self.preferences.set_theme)

    def _analysis(self) -> None:
        self._add("compare", "&Compare Methods…", self._compare, story=True)
        evaluate = partial(EvaluateDialog, self.window, self.session)
        self._add("evaluate", "&Evaluate…", lambda: evaluate().show(), story=True)

    def _compare(self) -> None:
        if story := self.session.story:
            CompareDialog(self.window, story, self.preferences.settings).show()

    def _help(self) -> None:
        self._add("samples", "Add &Sample Stories", self.window.importer.open_samples)
        self._add("keys", "&Keyboard Shortcuts", self._show_keys, "F1")
        about = self._add("about", "&About Hedsmith", lambda: AboutDialog(self.window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_keys(self) -> None:
        events = self.window.write.events
        KeysDialog(self.window, [*self.commands.values(), events.lead, events.ignore]).open()


def _in_text(command: str, otherwise: Callable[[], object]) -> None:
    focus = QApplication.focusWidget()
    (getattr(focus, command) if isinstance(focus, QTextEdit | QLineEdit) else otherwise)()


def _choices(
    menu: QMenu, names: dict[str, str], current: Callable[[], str], choose: Callable[[str], object]
) -> None:
    group = QActionGroup(menu)
    actions = {key: menu.addAction(text, partial(choose, key)) for key, text in names.items()}
    for action in actions.values():
        action.setCheckable(True)
        group.addAction(action)
    menu.aboutToShow.connect(lambda: actions[current()].setChecked(True))
