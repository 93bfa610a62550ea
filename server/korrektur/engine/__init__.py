"""The pipeline from a document to its findings. Markup, languages and correctors meet only here."""
