import json

import regex

from support.commands import run

TEXT = """She have a red car, and we will recieve it soon.

```
teh code
```

The function returns a list of strings.

Das ist ein ganz normaler deutscher Satz, der hier nicht geprüft werden soll.
"""


def test_it_names_each_stage_with_the_evidence_and_what_was_never_read(stored_models, tmp_path):
    (tmp_path / "a.md").write_text(TEXT, encoding="utf-8")
    (tmp_path / ".korrektur").mkdir()
    (tmp_path / ".korrektur/dictionary.txt").write_text("recieve\n")
    result = run("check", "--why", "--device", "cpu", "a.md", cwd=tmp_path)
    assert result.returncode == 1
    for pattern in (
        r"a.md:1:5: kept: “have” → “has” \(R:VERB:SVA, confidence 0\.\d\d, from .*en-tagger",
        r"a.md:1:33: dropped by dictionary: “recieve” → “receive”.*\n(    .*\n)*    en-speller: odds \d",
        r"a.md:4:1: not read by any corrector: code, markup",
        r"a.md:7:1: not read by .*en-t5.*: left out by the gate",
        r"a.md:9:1: not read by any corrector: another language",
        r"a.md:1:5: R:VERB:SVA",
    ):
        assert regex.search(pattern, result.stdout), pattern


def test_it_leaves_a_report_for_programs_as_it_is(stored_models):
    plain, told = (run("check", "--format", "json", *it, stdin="She have a red car.") for it in ([], ["--why"]))
    assert json.loads(told.stdout) == json.loads(plain.stdout) != [] and "kept: “have”" in told.stderr
