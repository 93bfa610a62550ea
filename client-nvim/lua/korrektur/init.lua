-- An item for the status line.

local server = require("korrektur.server")

local M = {}

--- The current buffer's state in a few words, or nothing if it is not one to check.
function M.status()
  local state, service = vim.b.korrektur_status, vim.b.korrektur_remote
  if not state then
    local filetypes = vim.lsp.config.korrektur.filetypes
    local is_wanted = not filetypes or vim.list_contains(filetypes, vim.bo.filetype)
    return server.failure and is_wanted and "Korrektur: stopped" or ""
  end
  if service and state ~= "paused" and state ~= "excluded" then
    local host = service:gsub("^https?://", "")
    state = state == "failed" and "not checked by " .. host or ("%s, sent to %s"):format(state, host)
  end
  return "Korrektur: " .. state
end

function M.on_click()
  local window = vim.fn.getmousepos().winid
  if window ~= 0 then
    vim.api.nvim_set_current_win(window)
  end
  require("korrektur.menu").open()
end

--- For 'statusline'. A click on it opens the menu.
M.statusline = "%@v:lua.require'korrektur'.on_click@%{v:lua.require'korrektur'.status()}%X"

return M
