"""Ranked events to candidate headlines."""
