"""Reads the word lists of cspell, codespell, LTeX, Harper and Vim."""
