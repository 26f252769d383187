"""Dialogs. Each is opened without blocking, and acts through callbacks."""
