"""A noisy-channel speller that weighs the evidence that an unlisted word is a term or a name."""

from korrektur.correctors.speller.corrector import Speller

__all__ = ["Speller"]
