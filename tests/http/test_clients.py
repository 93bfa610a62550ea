"""Other people's clients of LanguageTool. Given the service's address, neither downloads or asks anything else."""

import os
import shutil

import pytest
from language_tool_python import LanguageTool
from language_tool_python.exceptions import LanguageToolError

from support.editor import Editor


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def test_language_tool_python(service):
    text = "Look 😀 at this.\n\nMy sister have two cats. I will recieve the letter tomorrow."
    with LanguageTool("en-US", remote_server=service.url) as tool:
        assert tool.correct(text) == text.replace("have", "has").replace("recieve", "receive")
        tool.disable_spellchecking()
        assert [text[it.offset : it.offset + it.error_length] for it in tool.check(text)] == ["have"]
        with pytest.raises(LanguageToolError, match="the limit is 100,000"):
            tool.check("a" * 100_001)
    with LanguageTool("no", remote_server=service.url) as tool:
        assert tool.correct("🏠 Vi har kjøpt en nytt hus i byen.") == "🏠 Vi har kjøpt et nytt hus i byen."


def test_ltex_ls(service):
    if not (program := os.environ.get("LTEX_LS") or shutil.which("ltex-ls-plus") or shutil.which("ltex-ls")):
        pytest.skip("needs ltex-ls-plus, on PATH or named in LTEX_LS")
    documents = {
        "markdown": "# Cats\n\nLook 😀 at `teh` code. My sister **have** two cats.\nI will recieve it tomorrow.\n",
        "latex": "\\section{Cats}\nLook 😀 at $x$. My sister \\emph{have} two cats.\nI will recieve it tomorrow.\n",
    }
    quick_start = {"JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    with Editor(command=[program], env=quick_start, capabilities={"workspace": {"configuration": True}}) as editor:
        for language, text in documents.items():
            uri = f"untitled:{language}"
            editor.settings[uri] = {"languageToolHttpServerUri": service.url, "language": "en-US"}
            editor.open(uri, text, language)
            published = editor.wait(lambda it: it.get("method") == "textDocument/publishDiagnostics")["params"]
            found = {text[slice(*editor.span(text, it["range"]))]: it for it in published["diagnostics"]}
            assert list(found) == ["have", "recieve"]
            assert "R:VERB:SVA" in str(found["have"]["code"])
            titles = [it["title"] for word in found for it in editor.actions(uri, found[word])]
            assert {"Use 'has'", "Use 'receive'", "Add 'recieve' to dictionary"} <= set(titles)
