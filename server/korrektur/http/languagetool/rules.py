"""A finding as one of LanguageTool's rules, with the category and issue type that clients colour it by."""

from typing import NamedTuple

from korrektur.edits import Finding

_UNKNOWN_WORD_RULE = "KORREKTUR_SPELLER_RULE"  # by this ending, clients know to apply their own dictionaries
_THEIR_SPELLERS = ("MORFOLOGIK_RULE", "HUNSPELL")


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str


_SPELLING = Category("TYPOS", "Possible Typo", "misspelling")
_PUNCTUATION = Category("PUNCTUATION", "Punctuation", "typographical")
_CASING = Category("CASING", "Capitalization", "typographical")
_COMPOUNDING = Category("COMPOUNDING", "Compounding", "misspelling")
_GRAMMAR = Category("GRAMMAR", "Grammar", "grammar")
_BY_CLASS = {"SPELL": _SPELLING, "VARIANT": _SPELLING, "PUNCT": _PUNCTUATION, "ORTH": _COMPOUNDING}


class Rule(NamedTuple):
    id: str
    error_type: str
    category: Category
    match_type: str

    @classmethod
    def of(cls, finding: Finding) -> "Rule":
        category = _category(finding)
        if category is _SPELLING and finding.context and finding.context.unknown_word:
            return cls(_UNKNOWN_WORD_RULE, finding.type, category, "UnknownWord")
        if finding.severity == "note":
            return cls(finding.type, finding.type, category._replace(issue_type="style"), "Hint")
        return cls(finding.type, finding.type, category, "Other")


class RuleChoice(NamedTuple):
    """Its names are of rules, categories and error types alike."""

    enabled: frozenset[str]
    disabled: frozenset[str]
    is_enabled_only: bool

    def allows(self, rule: Rule) -> bool:
        if self.is_enabled_only:
            return _has(self.enabled, rule)
        return rule.id in self.enabled or not _has(self.disabled, rule)


def _has(names: frozenset[str], rule: Rule) -> bool:
    if rule.id == _UNKNOWN_WORD_RULE and any(name.startswith(_THEIR_SPELLERS) for name in names):
        return True
    return not names.isdisjoint([rule.id, rule.category.id, rule.error_type, rule.error_type[2:]])


def _category(finding: Finding) -> Category:
    error_class = finding.type[2:].partition(":")[0]
    fix = finding if finding.is_fixable else next(iter(finding.alternatives), finding)
    if error_class == "ORTH" and fix.original.lower() == fix.replacement.lower():
        return _CASING
    return _BY_CLASS.get(error_class, _GRAMMAR)
