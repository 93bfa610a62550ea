"""Scores corrections against references."""
