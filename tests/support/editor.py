"""A small editor that talks to a real server process. It shares no position code with the server."""

import json
import os
import queue
import re
import subprocess
import threading

from support.commands import KORREKTUR

SERVE = [*KORREKTUR, "serve", "--stdio"]
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(
        self, encoding="utf-16", capabilities=None, options=None, env=None, streams=None, command=SERVE, **params
    ):
        self.encoding = encoding
        self.settings = {}  # by workspace folder
        self.choice = None  # the button to press when the server asks
        self.refused = ()  # the requests that it does not know
        self.notifications = []
        self._inbox = queue.Queue()
        self._requests = 0
        self.process = None
        if streams is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(command, env=os.environ | (env or {}), **pipes)
            streams = self.process.stdout, self.process.stdin
        self._reader, self._writer = streams
        threading.Thread(target=self._read, daemon=True).start()
        capabilities = {"general": {"positionEncodings": [encoding]}, **(capabilities or {})}
        params = {"processId": None, "rootUri": None, "initializationOptions": options, **params}
        params["capabilities"] = capabilities
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.kill()
            self.process.wait()

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def request(self, method, params=None):
        return self.response(method, params)["result"]

    def response(self, method, params=None):
        self._requests += 1
        self.send({"id": self._requests, "method": method, "params": params})
        return self.wait(lambda message: message.get("id") == self._requests and "method" not in message)

    def open(self, uri, text, language_id=""):
        document = {"uri": uri, "languageId": language_id, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri, text, version):
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", params)

    def finished(self, uri, version=1):
        """Waits for the check of a version to end. Returns its state and its last diagnostics."""

        def is_end(message):
            status = message["params"] if message.get("method") == "korrektur/status" else {}
            return (status.get("uri"), status.get("version")) == (uri, version) and status["state"] != "checking"

        state = self.wait(is_end)["params"]["state"]
        published = [params for params in self.sent("textDocument/publishDiagnostics") if params["uri"] == uri]
        assert published[-1]["version"] == version
        return state, published[-1]["diagnostics"]

    def published(self, uri, version):
        """Waits for the next diagnostics of a version."""

        def is_wanted(message):
            params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
            return (params.get("uri"), params.get("version")) == (uri, version)

        return self.wait(is_wanted)["params"]["diagnostics"]

    def sent(self, method):
        return [message["params"] for message in self.notifications if message["method"] == method]

    def actions(self, uri, diagnostic, **context):
        params = {"range": diagnostic["range"], "context": {"diagnostics": [diagnostic], **context}}
        return self.request("textDocument/codeAction", {"textDocument": {"uri": uri}, **params})

    def command(self, uri, diagnostic, name, **wanted):
        """The first of a diagnostic's commands with this name and these values in its argument."""
        commands = (action["command"] for action in self.actions(uri, diagnostic) if "command" in action)
        return next(it for it in commands if it["command"] == name and wanted.items() <= it["arguments"][0].items())

    def execute(self, command):
        return self.request("workspace/executeCommand", command)

    def accept_all(self, uri, text, diagnostics):
        edits = []
        for diagnostic in (it for it in diagnostics if it["data"]["severity"] == "warning"):
            (action,) = (action for action in self.actions(uri, diagnostic) if action["isPreferred"])
            edits += action["edit"]["changes"][uri]
        return self.edited(text, edits)

    def edited(self, text, edits):
        for edit in reversed(edits):
            start, end = self.span(text, edit["range"])
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def span(self, text, lsp_range):
        codec, size = _CODECS[self.encoding]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]

        def offset(position):
            start = starts[position["line"]]
            before = text[start:].encode(codec, "surrogatepass")[: position["character"] * size]
            return start + len(before.decode(codec, "surrogatepass"))

        return offset(lsp_range["start"]), offset(lsp_range["end"])

    def send(self, message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_bytes(self, body):
        self._writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._writer.flush()

    def _read(self):
        while header := self._reader.readline():
            length = int(header.removeprefix(b"Content-Length:"))
            while self._reader.readline().strip():
                pass
            self._inbox.put(json.loads(self._reader.read(length)))
        self._inbox.put(None)

    def _answer(self, method, params):
        if method == "workspace/configuration":
            return [self.settings.get(item.get("scopeUri")) for item in params["items"]]
        if method == "window/showMessageRequest":
            return next((it for it in params["actions"] if it["title"] == self.choice), None)
        return {"applied": True} if method == "workspace/applyEdit" else None

    def wait(self, is_wanted):
        while message := self._inbox.get(timeout=300):
            if "method" in message:
                self.notifications.append(message)
                if message["method"] in self.refused:
                    self.send({"id": message["id"], "error": {"code": -32601, "message": "Method not found"}})
                elif "id" in message:
                    self.send({"id": message["id"], "result": self._answer(message["method"], message.get("params"))})
            if is_wanted(message):
                return message
        raise AssertionError("the server closed its output")
