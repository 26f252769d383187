"""Tuning the rewriter."""
