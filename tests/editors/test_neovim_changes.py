"""Neovim's changes of a range leave the server with Neovim's text. No server is started."""

import random

import pytest
from lsprotocol import converters, types

from editors.neovim import Neovim
from korrektur.lsp.positions import changed

RECORDER = """
Sent = {}
local capabilities = { positionEncoding = "utf-8", textDocumentSync = { openClose = true, change = 2 } }
local connection = {
  request = function(_, _, answer) vim.schedule_wrap(answer)(nil, { capabilities = capabilities }) return true, 1 end,
  notify = function(method, params) Sent[#Sent + 1] = method:find("didChange$") and params or nil return true end,
  is_closing = function() return false end,
  terminate = function() end,
}
vim.lsp.start({ cmd = function() return connection end, flags = { debounce_text_changes = 0 } })
"""
KEYS = ["x", "dd", "J", "u", "<C-r>", "yyp", "G", "gg", "w", "$", "dG", "oæ 😀<Esc>", "Oé<Esc>", "a<CR>ø<Esc>", "dw"]


@pytest.mark.parametrize("original", ["Én 😀 to.\nTre\ffire.\n", "Én to.\r\n\r\nTre.\r\n", "Én to.\nNo end", ""])
def test_random_editing(tmp_path, original):
    (tmp_path / "notes.md").write_bytes(original.encode())
    keys, converter = random.Random(1), converters.get_converter()
    with Neovim(tmp_path, "") as nvim:
        nvim.command("edit notes.md")
        nvim.lua(RECORDER)
        nvim.until(lambda: nvim.lua("return #vim.lsp.get_clients({ bufnr = 0 })"), 1)
        text = nvim.lua("return vim.lsp._buf_get_full_text(0)")
        for key in keys.choices(KEYS, k=200):
            nvim.press(key)
            for sent in nvim.lua("local sent = Sent; Sent = {}; return sent"):
                params = converter.structure(sent, types.DidChangeTextDocumentParams)
                text = changed(text, params.content_changes, "utf-8")
            assert text.replace("\r\n", "\n").rstrip("\n") == nvim.text().rstrip("\n"), key
