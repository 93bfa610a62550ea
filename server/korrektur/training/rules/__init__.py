"""Derives the lists of the English rules from edited text: `python -m korrektur.training.rules CORPORA`."""
