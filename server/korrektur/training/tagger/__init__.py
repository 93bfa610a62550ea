"""Trains an edit tagger."""
