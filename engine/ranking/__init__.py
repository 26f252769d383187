"""Salience of sentences, phrases, words and events."""
