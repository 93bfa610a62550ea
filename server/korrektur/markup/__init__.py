"""Reads the prose out of documents, and writes fixes back into them."""
