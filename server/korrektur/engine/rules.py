"""A language's rules, read once. They also word the findings, which may come from a cache with no corrector loaded."""

from functools import lru_cache
from pathlib import Path

from korrektur.correctors.rules.corrector import Rules
from korrektur.runtime.manifests import RulesManifest
from korrektur.words.lexicon import Lexicon

_CACHED_RULES = 4


@lru_cache(_CACHED_RULES)
def _rules(folder: Path, lexicon: Lexicon) -> Rules:
    return Rules(folder, lexicon)


def load_rules(manifest: RulesManifest, lexicon: Lexicon) -> Rules:
    return _rules(manifest.folder, lexicon)
