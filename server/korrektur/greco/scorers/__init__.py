"""The models that estimate the quality of a correction."""
