"""Drives a headless Neovim that has a home of its own."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

from korrektur.state.licence_notice import remember_notice

PLUGIN = Path(__file__).parents[2] / "client-nvim"
SERVER_FOLDER = Path(sys.executable).parent

_DRIVER = Path(__file__).with_name("driver.lua")
_SECONDS_OF_PATIENCE = 60
_FINDINGS = """
return vim.tbl_map(function(it)
  return vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
end, vim.diagnostic.get(0))
"""
_SCREEN = """
vim.cmd.redraw()
local row, cells = ..., {}
for column = 1, vim.o.columns do
  cells[column] = vim.fn.screenstring(row, column)
end
return table.concat(cells)
"""


class Neovim:
    def __init__(self, home: Path, init: str, path: Path = SERVER_FOLDER, *, is_first_use: bool = False) -> None:
        """The cache folder stays the user's, since the models are there."""
        (home / "init.lua").write_text(init, encoding="utf-8")
        folders = {f"XDG_{name}_HOME": str(home / name.lower()) for name in ("CONFIG", "DATA", "STATE")}
        if not is_first_use:
            with patch.dict(os.environ, folders):
                remember_notice()
        self._process = subprocess.Popen(
            [shutil.which("nvim"), "--clean", "--headless", "-n", "-u", "init.lua", "-S", _DRIVER],
            cwd=home,
            env=os.environ | folders | {"PATH": str(path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> "Neovim":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._process.communicate(timeout=20)  # the end of its input makes it quit
        finally:
            self._process.kill()

    def lua(self, code: str, *arguments: object):
        print(json.dumps([code, arguments]), file=self._process.stdin, flush=True)
        assert select.select([self._process.stdout], [], [], _SECONDS_OF_PATIENCE)[0], f"Neovim hangs in: {code}"
        is_ok, result = json.loads(self._process.stdout.readline())
        assert is_ok, result
        return result

    def command(self, command: str) -> None:
        self.lua("vim.cmd(...)", command)

    def press(self, keys: str, *, at: str | None = None, choosing: str | None = None) -> None:
        """`at` is a text to put the cursor on first, and `choosing` is part of a line in the menu that opens."""
        if at:
            assert self.lua("return vim.fn.search(..., 'cw')", at), f"{at} is not in {self.text()}"
        if choosing:
            self.lua("Choice = ...", choosing)
        self.lua("vim.api.nvim_feedkeys(vim.keycode(...), 'mtx', false)", keys)

    def until(self, observe, expected) -> None:
        deadline = time.monotonic() + _SECONDS_OF_PATIENCE
        while (seen := observe()) != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        assert seen == expected, f"{seen!r} is not {expected!r}. The messages: {self.messages()}"

    def text(self) -> str:
        return self.lua("return vim.fn.join(vim.fn.getline(1, '$'), '\\n')") + "\n"

    def findings(self) -> list[str]:
        """The underlined texts, in alphabetical order."""
        return sorted(self.lua(_FINDINGS))

    def screen_row(self, row: int) -> str:
        return self.lua(_SCREEN, row).rstrip()

    def messages(self) -> list[str]:
        return list(self.lua("return Messages"))

    def status(self) -> str | None:
        return self.lua("return vim.b.korrektur_status")

    def servers(self) -> int:
        return self.lua("return #vim.lsp.get_clients({ _uninitialized = true })")

    def health(self) -> str:
        self.command("checkhealth korrektur")
        self.until(lambda: self.lua("return vim.bo.filetype"), "checkhealth")
        report = self.text()
        self.command("bwipeout")
        return report


def with_plugin(folder: Path = PLUGIN) -> str:
    """The init.lua of the manual."""
    return f'vim.opt.runtimepath:append([[{folder}]])\nvim.lsp.enable("korrektur")\n'
