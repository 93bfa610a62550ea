import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from korrektur import Checker, KorrekturError
from korrektur.correctors.rules.book import read_book
from korrektur.engine.engine import Engine
from korrektur.engine.wire import DESCRIPTION_PATH, SENTENCES_PATH, SentCandidate
from korrektur.progress import silent
from korrektur.registry import CODES
from korrektur.settings import Settings
from support.commands import run
from support.editor import Editor
from support.service import TOKEN

TEXT = "I will recieve the letter tomorrow."
MIXED = f"# Post\n\nMy sister **have** two cats 😀 and `secret_code`. {TEXT}\n\nVi har kjøpt en nytt hus i byen.\n"
MODELS = {"correctors": [], "missing": [], "threshold": 0.5, "note_threshold": 0.4}
DESCRIPTION = {"version": "1", "commercial": False, "most_characters": 1000, "languages": {"en": MODELS}}
FIX = {"start": 7, "end": 14, "replacement": "receive", "type": "R:SPELL", "confidence": 0.9}


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """The user's own settings, on a computer that has no models and may fetch none."""
    (folder := tmp_path / "config/korrektur").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)

    def configure(**settings):
        for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HF_HUB_CACHE"):
            monkeypatch.setenv(name, str(folder.parent if name == "XDG_CONFIG_HOME" else tmp_path / "cache"))
        lines = (f"{name} = {json.dumps(value)}\n" for name, value in {"download": False, **settings}.items())
        (folder / "korrektur.toml").write_text("".join(lines))
        return folder

    return configure


@contextmanager
def scripted(**changes):
    """A service on loopback that answers as its `script` says, and lists what it was asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            script["asked"].append((self.path, self.rfile.read(int(self.headers.get("Content-Length", 0)))))
            if script["status"]:
                answer = {"service": script["description"], "candidates": script["candidates"]}
                self.send_response(script["status"])
                self.send_header("Location", script.get("location", "/"))
                self.end_headers()
                self.wfile.write(json.dumps(answer if self.command == "POST" else script["description"]).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        script = {"status": 200, "description": DESCRIPTION, "candidates": [[FIX]], "asked": [], **changes}
        script["url"] = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield script
        finally:
            server.shutdown()


def test_the_findings_are_those_of_the_local_models(service, checker, configure):
    expected = checker.check(MIXED, filename="post.md")
    configure(remote=service.url)
    assert Checker().check(MIXED, filename="post.md") == expected != []


def test_an_editor_loads_no_model_and_keeps_its_own_dictionary(service, configure, tmp_path):
    (configure(remote=service.url) / "dictionary.txt").write_text("# korrektur dictionary, format 1\nrecieve\n")
    with scripted() as other, Editor(rootUri=tmp_path.as_uri(), options={"remote": other["url"]}) as editor:
        (tmp_path / "korrektur.toml").write_text(f"remote = '{other['url']}'")
        editor.open(uri := (tmp_path / "post.md").as_uri(), MIXED)
        state, diagnostics = editor.finished(uri)
        info = editor.request("korrektur/info", {"uri": uri})
    assert (state, info["remote"], info["missing"], other["asked"]) == ("done", service.url, [], [])
    assert [MIXED[slice(*editor.span(MIXED, it["range"]))] for it in diagnostics] == ["have", "en"]
    assert {it["remote"] for it in editor.sent("korrektur/status")} == {service.url}
    assert sum("remote is ignored" in it["message"] for it in editor.sent("window/showMessage")) == 2
    assert list((tmp_path / "cache").rglob("*.onnx")) == []


def test_an_editor_is_told_of_an_outage_and_recovers_by_itself(configure):
    with scripted(status=None) as script:
        configure(remote=script["url"])
        with Editor() as editor:
            editor.open("untitled:1", TEXT, "plaintext")
            assert editor.finished("untitled:1")[0] == "failed"
            assert f"not checked: the service at {script['url']}" in editor.sent("window/showMessage")[0]["message"]
            script["status"] = 200
            while (ending := editor.finished("untitled:1"))[0] == "failed":
                pass
    assert len(ending[1]) == 1


def test_check_does_not_pass_when_the_service_is_down(configure):
    with scripted(status=None) as script:
        configure(remote=script["url"])
        result = run("check", stdin=TEXT)
    assert (result.returncode, "does not answer" in result.stderr) == (2, True)


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_request_is_sent_again_after_a_passing_refusal(configure, monkeypatch, status):
    with scripted(status=status) as script:
        monkeypatch.setattr("korrektur.engine.connection.time.sleep", lambda _: script.update(status=200))
        configure(remote=script["url"])
        assert Checker(language="en").check(TEXT)


def test_with_a_token_a_certificate_and_commercial(guarded, configure):
    settings = {"remote": guarded.url, "commercial": True, "remote_certificate": str(guarded.folder / "authority.pem")}
    configure(**settings, remote_token=TOKEN)
    assert [it.replacement for it in Checker().check(TEXT)] == ["receive"]
    configure(**settings | {"remote": f"{guarded.url}/key/{TOKEN}/v2/"})  # as LanguageTool's clients are given it
    assert [it.replacement for it in Checker().check(TEXT)] == ["receive"]
    for change, cause in (({"remote_token": "wrong"}, "remote_token"), ({"remote_certificate": ""}, "not trusted")):
        configure(**settings | change)
        with pytest.raises(KorrekturError, match=cause):
            Checker().check(TEXT)


def test_commercial_refuses_other_models_before_any_text_is_sent(service, configure):
    with scripted() as script:
        configure(remote=script["url"], commercial=True)
        with pytest.raises(KorrekturError, match="`commercial` rules out"):
            Checker().check(TEXT)
    assert script["asked"] == [(DESCRIPTION_PATH, b"")]
    question = {"language": "en", "sentences": [TEXT], "commercial": True}
    assert service.client.post(SENTENCES_PATH, json=question).status_code == 409


def test_nothing_is_sent_in_clear_to_another_computer_unasked(configure, monkeypatch):
    monkeypatch.setattr("httpx2.Client", lambda **_: pytest.fail("it would have connected"))
    configure(remote="http://korrektur.example:8081", remote_token=TOKEN)
    with pytest.raises(KorrekturError, match="remote_unencrypted = true"):
        Checker().check(TEXT)


def test_no_proxy_or_redirect_takes_the_text_elsewhere(configure, monkeypatch):
    with scripted() as other, scripted(location=other["url"]) as script:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "" if "no_" in name.lower() else other["url"])
        configure(remote=script["url"])
        checker = Checker()
        assert checker.check(TEXT)
        script["status"] = 307
        with pytest.raises(KorrekturError, match="status 307"):
            checker.check("Another sentence is here.")
    assert other["asked"] == []


def test_an_answer_that_cannot_be_right_is_refused(configure):
    faults = [{"end": 99}, {"start": -1}, {"start": 15}, {"confidence": float("nan")}, {"type": "[a](b)"}]
    faults += [{"replacement": it} for it in ("a\nb", "\x1b[2J", "\u202e", 1)]
    with scripted() as script:
        configure(remote=script["url"])
        checker = Checker(language="en")
        for script["candidates"] in ([], [[], []], None, *([[FIX | it]] for it in faults)):
            with pytest.raises(KorrekturError, match="gave an answer that"):
                checker.check(TEXT)


def test_results_from_a_service_that_lacks_a_model_are_incomplete_and_not_kept(configure):
    lacking = DESCRIPTION | {"languages": {"en": MODELS | {"missing": ["en-tagger"]}}}
    with scripted(description=lacking, candidates=[[]]) as script:
        configure(remote=script["url"])
        with pytest.raises(KorrekturError, match="en-tagger is missing"):
            (checker := Checker(language="en")).check(TEXT)
        script["description"] = DESCRIPTION
        assert checker.check("Another sentence is here.") == []
        script["candidates"] = [[FIX]]
        assert checker.check(TEXT)


def test_every_rule_and_type_passes_the_check_of_an_answer():
    engine = Engine(Settings(), silent)
    for pipeline in map(engine.pipeline, CODES):
        for error_type in pipeline.language.lessons.types:
            assert SentCandidate(**FIX | {"type": error_type}).type == error_type
        for manifest in (it for it in pipeline.manifests if it.kind == "rules"):
            for rule in read_book(manifest.folder).families:
                assert SentCandidate(**FIX, rule=rule, systems=(manifest.name,)).rule == rule


def test_doctor_tries_the_service_in_place_of_the_models(configure):
    with scripted() as script:
        configure(remote=script["url"], remote_token=TOKEN)
        result = run("doctor")
    assert (result.returncode, script["url"] in result.stdout, TOKEN in result.stdout) == (0, True, False)
