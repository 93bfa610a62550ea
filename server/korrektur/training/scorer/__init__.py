"""Trains the built-in GRECO scorers."""
