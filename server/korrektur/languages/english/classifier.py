"""ERRANT's English error types."""

import importlib.util
from typing import Any

from korrektur.words.lexicon import Lexicon


class EnglishClassifier:
    def __init__(self, lexicon: Lexicon) -> None:
        # ERRANT's word list is British, and would call a change to "color" a misspelling. We swap
        # it in a copy of the module, since `evaluate` must score with the original.
        spec = importlib.util.find_spec("errant.en.classifier")
        assert spec and spec.loader
        self._rules = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self._rules)
        vars(self._rules)["spell"] = lexicon

    def classify(self, edit: Any) -> Any:
        return self._rules.classify(edit)
