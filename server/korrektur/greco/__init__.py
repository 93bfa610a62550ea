"""Combines several systems' edits with GRECO (Qorib & Ng 2023)."""
