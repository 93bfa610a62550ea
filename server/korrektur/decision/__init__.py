"""From the correctors' candidates to those that a writer sees: guards, the combiner and the filters."""
