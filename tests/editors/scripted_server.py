"""A language server for the editors' tests, with the answers that the real one gives only by chance or in a bad hour.

While a file `hold` lies beside a document, its check does not end. Until then, the server publishes only the first
line's findings, as for a long document, and they are those of the version before: a bad guess at what has changed.
A document with the word "licence" asks a question, and the answer is written to the file `answer`.
One with "afar" is checked by a service, which is down if it also has "down".
"""

import asyncio
import re
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

# `line` is underlined, and `old` is replaced. Without a replacement, the finding is a note.
RULES = [
    (r"(?P<line>(?P<old>recieve))", "receive"),
    (r"(?P<line>(?P<old>Howevr))", "However"),
    (r"(?P<line>Howeve?r)(?P<old>) ", ","),
    (r"(?P<line>want)(?P<old>) go", " to"),
    (r"the(?P<old> (?P<line>the))\b", ""),
    (r"(?P<line>(?P<old>Geilo))", None),
]
SUGGESTION = "Gello"
MISSING = ["english-rewriter"]
SERVICE = "https://grammar.example:8081"
DOWN = {"state": "failed", "error": "the service does not answer"}

server = LanguageServer("korrektur", "0", types.TextDocumentSyncKind.Full)
known: dict[str, list[types.Diagnostic]] = {}


def diagnostics_of(text):
    for row, line in enumerate(text.split("\n")):
        for pattern, new in RULES:
            for match in re.finditer(pattern, line):
                start, end = ({"line": row, "character": it} for it in match.span("old"))
                fix = {"range": {"start": start, "end": end}, "newText": new, "label": (new or "").strip()}
                yield types.Diagnostic(
                    types.Range(*(types.Position(row, it) for it in match.span("line"))),
                    "An unknown word" if new is None else f"Write “{new}”",
                    types.DiagnosticSeverity.Information if new is None else types.DiagnosticSeverity.Warning,
                    source="korrektur",
                    data={"severity": "note", "fix": None} if new is None else {"severity": "warning", "fix": fix},
                )


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
async def check(params):
    uri, version = params.text_document.uri, params.text_document.version
    document, folder = server.workspace.get_text_document(uri), Path(to_fs_path(uri)).parent

    def report(state, diagnostics):
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        missing = MISSING if "offline" in document.source else []
        status = {"uri": uri, "version": version, "state": state, "missing": missing}
        if "afar" in document.source:
            status |= {"remote": SERVICE} | (DOWN if "down" in document.source else {})
        server.protocol.notify("korrektur/status", status)

    found = list(diagnostics_of(document.source))
    if (folder / "hold").exists():
        report("checking", [it for it in known.get(uri, found) if it.range.start.line == 0][:1])
    known[uri] = found
    while (folder / "hold").exists():
        await asyncio.sleep(0.05)
    if document.version == version:
        report("done", found)
    if "licence" in document.source:
        choices = [types.MessageActionItem("Use commercial models"), types.MessageActionItem("Keep these")]
        question = types.ShowMessageRequestParams(
            types.MessageType.Info, "Korrektur: Which [models](command:x)?", choices
        )
        (folder / "answer").write_text((await server.window_show_message_request_async(question)).title)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
def actions(params):
    uri = params.text_document.uri
    return [
        types.CodeAction(f"Write “{SUGGESTION}”", "quickfix", [it], False, edit=types.WorkspaceEdit({uri: [edit]}))
        for it in known.get(uri, [])
        if it.data["severity"] == "note" and it.range.start <= params.range.start <= it.range.end
        for edit in [types.TextEdit(it.range, SUGGESTION)]
    ]


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
def hints(params):
    return [types.InlayHint(params.range.start, "")]


@server.feature("korrektur/info")
def info(params):
    return {"version": "0", "device": "cpu", "languages": ["en"]}


server.start_io()
