"""What writers have told Korrektur to remember: words, rejected suggestions, and types turned off."""
