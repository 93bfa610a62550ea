"""Fits a combiner to the built-in correctors and scorer, on held-out data."""
