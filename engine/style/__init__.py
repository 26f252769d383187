"""Headline style: case, short forms, fit and line splits."""
