import pytest

from korrektur import KorrekturError
from korrektur.engine.document import DocumentCheck


def test_data_is_refused_unless_a_format_is_given(checker):
    with pytest.raises(KorrekturError, match=r"a\.csv: not checked.*read_as"):
        checker.check("We recieve it.", filename="a.csv")
    assert [it.replacement for it in checker.check("We recieve it.", filename="a.csv", read_as="plain")] == ["receive"]


def test_a_check_without_a_model_raises_with_what_it_found(checker, monkeypatch):
    monkeypatch.setattr(DocumentCheck, "missing_models", {"en-t5": "it is gone"})
    with pytest.raises(KorrekturError, match="en-t5 is missing") as raised:
        checker.check("We recieve it.")
    assert [it.replacement for it in raised.value.findings] == ["receive"]
