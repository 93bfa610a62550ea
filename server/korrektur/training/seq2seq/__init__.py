"""Reads, trains and installs encoder-decoder correctors with torch."""
