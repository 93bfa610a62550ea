"""What a whole document keeps to, and a sentence alone cannot show: its terms, and its spelling of variants."""
