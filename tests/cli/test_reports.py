import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from support.checks import write
from support.commands import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs odd file names and a terminal")
FORMATS = ["text", "json", "github", "sarif"]
CONTROLS = "\u202e\u2066\u200f\x9b\x7f\x1b"
WITHOUT_MODELS = [
    sys.executable,
    "-c",
    "import sys, support.checks as checks; from korrektur.cli.app import main; "
    "sys.modules['korrektur.engine.engine'] = checks; checks.Engine = checks.ListEngine; main()",
    "check",
]
ENVIRONMENT = {"PYTHONPATH": os.pathsep.join(str(ROOT / name) for name in ("server", "tests"))}


def test_github_commands_are_escaped(check):
    result = check("--format", "github", "--stdin-filename", "a,b:%\n.md", stdin="😀 untill")
    assert result.stdout == (
        "::warning title=Korrektur (R%3ASPELL),file=a%2Cb%3A%25%0A.md,line=1,endLine=1,col=3,endColumn=9"
        "::a,b:%25%0A.md:1:3: 100%25 [sure](1) {0}%0A::error:: \n"
    )


def test_the_job_summary_has_every_finding_as_text(check, tmp_path, monkeypatch):
    write(tmp_path, {"summary": "An earlier command's.\n", "<b>|*a*.md": "fooba " + "untill " * 12})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    check("--format", "github", "<b>|*a*.md", "gone.md")
    page = MarkdownIt().enable("table").render(Path("summary").read_text())
    assert page.count("<td>&lt;b&gt;|*a*.md:1:") == page.count("[sure](1)") == 13
    assert page.startswith("<p>An earlier") and "12 warnings and 1 note" in page and "gone.md: No such" in page


def test_sarif_has_fixes_and_failures(check, tmp_path):
    write(tmp_path, {"a b#å.md": "\ufeff😀 untill stuck"})
    result = check("--format", "sarif", str(tmp_path / "a b#å.md"), "a\\gone [1].md")
    (log,) = json.loads(result.stdout)["runs"]
    fixable, unfixable = log["results"]
    region = {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 9}
    assert fixable["fixes"][0]["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "a%20b%23%C3%A5.md"},
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": "until"}}],
        }
    ]
    assert fixable["message"]["text"].startswith(r"100% \[sure\](1) {{0}}")
    assert "fixes" not in unfixable
    (invocation,) = log["invocations"]
    assert (result.exit_code, invocation["executionSuccessful"]) == (2, False)
    assert invocation["toolExecutionNotifications"][0]["message"]["text"].startswith("a\\gone [1].md: ")


def test_a_note_is_one_in_every_report(check):
    text, rows, commands, log = (check("--format", it, stdin="wich fooba") for it in FORMATS)
    assert "1:6: note R:SPELL" in text.stdout and "→ “foo”, “tuba”\n" in text.stdout
    assert text.stderr == "2 findings in 1 file: 1 warning and 1 note.\n"
    fields = ("severity", "replacement", "fixable", "alternatives")
    assert [[row[name] for name in fields] for row in json.loads(rows.stdout)] == [
        ["warning", "which", True, ["wish"]],
        ["note", "fooba", False, ["foo", "tuba"]],
    ]
    assert [line.split()[0] for line in commands.stdout.splitlines()] == ["::warning", "::notice"]
    results = json.loads(log.stdout)["runs"][0]["results"]
    assert [(it["level"], "fixes" in it) for it in results] == [("warning", True), ("note", False)]


def test_a_note_is_never_fixed_and_fails_only_if_asked_to(check, tmp_path):
    assert [check(*flags, stdin="fooba").exit_code for flags in ([], ["--fail-on", "note"])] == [0, 1]
    patched = check("--diff", stdin="fooba")
    assert (patched.stdout, patched.exit_code) == ("", 0)
    write(tmp_path, {"a.md": "untill fooba"})
    fixed = check("--fix", "--format", "json", "a.md")
    assert (Path("a.md").read_text(), fixed.exit_code) == ("until fooba", 0)
    assert [(row["column"], row["alternatives"]) for row in json.loads(fixed.stdout)] == [(7, ["foo", "tuba"])]


@pytest.mark.parametrize(("word", "model"), [("degraded", "en-t5"), ("failing", "nb-tagger")])
def test_a_check_without_a_model_reports_what_it_found_and_fails(check, word, model):
    result = check(stdin=f"{word} untill")
    assert (result.exit_code, "R:SPELL" in result.stdout, model in result.stderr) == (2, True, True)
    assert check(stdin=word).stderr.splitlines()[-1].startswith("The check is incomplete.")
    (invocation,) = json.loads(check("--format", "sarif", stdin=word).stdout)["runs"][0]["invocations"]
    assert not invocation["executionSuccessful"] and model in str(invocation)


@pytest.mark.parametrize("report_format", FORMATS)
def test_text_in_another_language_is_counted(check, report_format):
    result = check("--format", report_format, stdin="Ours.\n\nkorrektur: language=de\n\nEins.\n\nZwei.\n")
    assert result.stderr.endswith("Skipped: 2 paragraphs in another language.\n")


@pytest.mark.parametrize("report_format", FORMATS)
def test_no_report_holds_a_control(check, tmp_path, report_format):
    write(tmp_path, {f"{CONTROLS}.md": f"a {CONTROLS} untill", f"{CONTROLS}.csv": ""})
    result = check("--format", report_format, f"{CONTROLS}.md", f"{CONTROLS}.csv", f"{CONTROLS}gone.md")
    assert "R:SPELL" in result.stdout.replace("%3A", ":") and not set(CONTROLS) & set(result.output)
    if report_format == "json":
        assert json.loads(result.stdout)[0]["path"] == f"{CONTROLS}.md"


def test_a_patch_keeps_its_controls_except_on_a_terminal(check, tmp_path):
    import pty

    write(tmp_path, {"a.md": f"a {CONTROLS} untill\n"})
    assert CONTROLS in check("--diff", "a.md").stdout_bytes.decode()
    screen, terminal = pty.openpty()
    subprocess.run([*WITHOUT_MODELS, "--diff", "a.md"], stdout=terminal, env=os.environ | ENVIRONMENT)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reading:
        while chunk := reading.read(4096):
            shown += chunk
    assert b"until\r\n" in shown and not set(CONTROLS) & set(shown.decode())


@pytest.mark.parametrize(("report_format", "sink"), [("text", "pipe"), ("json", "pipe"), ("sarif", "/dev/full")])
def test_a_report_that_cannot_be_written_is_an_error(report_format, sink):
    if sink == "pipe":
        reading, sink = os.pipe()
        os.close(reading)
    elif Path(sink).exists():
        sink = os.open(sink, os.O_WRONLY)
    else:
        pytest.skip(f"needs {sink}")
    with os.fdopen(sink, "wb") as output:
        command, pipes = [*WITHOUT_MODELS, "--format", report_format], {"stdout": output, "stderr": subprocess.PIPE}
        result = subprocess.run(command, input="untill", text=True, env=os.environ | ENVIRONMENT, **pipes)
    assert result.returncode == 2
    assert [line.partition(" failed: ")[0] for line in result.stderr.splitlines()] == ["korrektur: input or output"]


def test_a_finding_in_a_notebook_has_its_line_and_cell_and_a_fix_changes_nothing_else(check, tmp_path):
    sources = [("code", ["wich = 1"]), ("markdown", []), ("markdown", ["# Blå\n", 'Go "untill" untill\tfooba'])]
    cells = [{"cell_type": kind, "source": it} for kind, it in (*sources, ("markdown", "stuck"))]
    text = json.dumps({"cells": cells, "nbformat": 4}, indent=1).replace("\n", "\r\n")
    write(tmp_path, {"a.ipynb": text})
    for form in ("text", "github", "sarif"):
        assert re.findall(r"Cell (\d): ", check("--format", form, ".").stdout) == list("3334")
    rows = json.loads(check("--fix", "--format", "json", ".").stdout)
    fixed = (tmp_path / "a.ipynb").read_bytes().decode()
    assert fixed == text.replace("untill", "until")
    shown = [(it["cell"], fixed.splitlines()[it["line"] - 1][it["column"] - 1 : it["endColumn"] - 1]) for it in rows]
    assert shown == [(3, "fooba"), (4, "stuck")]
