"""Tokens, word lists and spelling: what correctors and languages both build on."""
