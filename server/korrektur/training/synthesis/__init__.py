"""Draws training sentences, with synthetic errors where a recipe asks for them."""
