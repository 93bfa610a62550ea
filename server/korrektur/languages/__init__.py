"""What Korrektur knows about each language: sentences, error types, messages, identification."""
