"""Derives the tables of words that have more than one right form."""
