"""Builds the models in `models/` from their recipes. The only package that imports torch."""
