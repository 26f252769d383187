"""The recipe of the reviewer, which marks drafts."""
