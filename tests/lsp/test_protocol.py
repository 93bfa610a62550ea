from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.lsp.protocol import MendedProtocol


def test_nothing_is_kept_of_a_notification():
    server, seen = LanguageServer("test", "1", protocol_cls=MendedProtocol), []
    server.feature(types.SET_TRACE)(lambda params: seen.append(params.value))
    for _ in range(3):
        server.protocol.handle_message(types.SetTraceNotification(types.SetTraceParams(types.TraceValue.Off)))
    assert len(seen) == 3 and not server.protocol._request_futures
