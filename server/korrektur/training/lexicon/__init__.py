"""Builds a speller's word list, inflection tables and slip statistics."""
