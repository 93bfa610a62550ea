"""Ways to choose among edits that need no scorer."""

from collections.abc import Sequence

from korrektur.edits import Edit, without_conflicts
from korrektur.greco.search import Offer, in_text_order


def by_vote(offers: Sequence[Offer], least: float) -> list[Edit]:
    """A conflict goes to the edit with more votes, and then to the earlier."""
    ranked = sorted(offers, key=lambda offer: (-offer.votes, in_text_order(offer)))
    return without_conflicts(offer.edit for offer in ranked if offer.votes >= least)


def by_score(offers: Sequence[Offer], least: float = 0.5) -> list[Edit]:
    """ESC's own selection."""
    ranked = sorted(offers, key=lambda offer: -(offer.score or 0))
    return without_conflicts(offer.edit for offer in ranked if (offer.score or 0) >= least)
