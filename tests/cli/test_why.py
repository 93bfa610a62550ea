import json

import regex
from typer.testing import CliRunner

from korrektur.cli.app import app
from support.checks import git, needs_git, write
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
        r"a.md:7:1: not read by en-tagger: left out by the gate",
        r"a.md:9:1: not read by any corrector: another language",
        r"a.md:1:5: R:VERB:SVA",
    ):
        assert regex.search(pattern, result.stdout), pattern


def test_it_leaves_a_report_for_programs_as_it_is(stored_models):
    plain, told = (run("check", "--format", "json", *it, stdin="She have a red car.") for it in ([], ["--why"]))
    assert json.loads(told.stdout) == json.loads(plain.stdout) != [] and "kept: “have”" in told.stderr


@needs_git
def test_it_names_the_baseline_and_unchanged_lines(checker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("korrektur.engine.engine.Engine", lambda *_, **__: checker._engine)
    write(tmp_path, {"a.md": "She have a red car, and we will recieve it soon.\n"})
    assert CliRunner().invoke(app, ["check", "--write-baseline", "known.txt", "a.md"]).exit_code == 0
    write(tmp_path, {"a.md": "I beleive you.\n"})
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(*arguments)
    write(tmp_path, {"a.md": "I beleive you.\n\nShe has a red car, and\nwe will recieve it soon. He have a dog.\n"})
    told = CliRunner().invoke(app, ["check", "--why", "--baseline", "known.txt", "--since", "HEAD", "a.md"]).stdout
    assert "a.md:1:3: dropped by an unchanged line: “beleive” → “believe”" in told
    assert "a.md:4:9: dropped by the baseline: “recieve” → “receive”" in told
    assert set(regex.findall(r"a.md:(\S+): (?:kept|[MRU]:)", told)) == {"4:29"}
