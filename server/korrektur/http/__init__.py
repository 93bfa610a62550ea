"""The HTTP service: LanguageTool's API, a web page, and sentences for other computers' editors."""
