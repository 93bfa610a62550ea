"""Distils a tagger's chances into small heads on its own lower layers."""
