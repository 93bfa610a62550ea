-- The menu that the status line's item opens.

local server = require("korrektur.server")
local status = require("korrektur.status")

local M = {}

local PAUSE = { "Pause in this file", "Korrektur pause" }
local RESUME = { "Resume in this file", "Korrektur resume" }
local FIX_ALL = { "Accept all suggestions", "Korrektur fix-all" }
local CHOICES = { "List and undo choices", "Korrektur choices" }
local ALWAYS = { { "Restart the server", "Korrektur restart" }, { "Check its health", "checkhealth korrektur" } }

local function for_buffer(buffer)
  if not server.client(buffer) then
    return {}
  end
  local by_state = { paused = { RESUME, CHOICES }, excluded = { CHOICES } }
  return by_state[status.of(buffer)] or { PAUSE, FIX_ALL, CHOICES }
end

function M.open()
  local entries = vim.list_extend(for_buffer(vim.api.nvim_get_current_buf()), ALWAYS)
  vim.ui.select(entries, { prompt = "Korrektur:", format_item = function(it) return it[1] end }, function(chosen)
    if chosen then
      vim.cmd(chosen[2])
    end
  end)
end

return M
