"""The RoBERTa encoder that the taggers and the built-in scorers are made of."""
