"""Norwegian Bokmål, and what Nynorsk shares with it."""
