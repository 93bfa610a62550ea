"""LanguageTool's HTTP API, version 2."""
