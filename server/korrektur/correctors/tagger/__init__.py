"""The edit tagger: an encoder that labels each word and each gap between words."""
