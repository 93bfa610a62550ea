"""Fits a combiner to its correctors and its scorer, on text that they never trained on."""
