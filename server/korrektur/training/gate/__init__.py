"""Distils a tagger's doubts into small heads on its own lower layers."""
