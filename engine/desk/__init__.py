"""The desk: one SQLite file holding articles, the editor's work on them, and their drafts."""
