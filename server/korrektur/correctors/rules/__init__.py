"""Corrects what needs no model, by rules that are data. `docs/rules.md` describes their notation."""
