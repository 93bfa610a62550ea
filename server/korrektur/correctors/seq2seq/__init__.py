"""Encoder-decoder correctors: the T5 family and NorT5."""
