-- Shows what the server is busy with, and what it lacks.

local findings = require("korrektur.findings")

local M = {}

---@type table<integer, { version: integer, state: string, missing: string[]?, remote: string?, error: string? }>
local statuses = {}

function M.set(buffer, status)
  statuses[buffer] = status
  vim.b[buffer].korrektur_status = status and status.state
  vim.b[buffer].korrektur_missing = status and status.missing
  vim.b[buffer].korrektur_remote = status and status.remote
  vim.b[buffer].korrektur_error = status and status.error
  vim.cmd("redrawstatus!")
end

function M.is_skipped(state)
  return state == "paused" or state == "excluded"
end

--- Of the buffer's present text, which the server may not have been sent yet.
---@return "checking"|"done"|"failed"|"paused"|"excluded"
function M.of(buffer)
  local status = statuses[buffer]
  local holds = status and (status.version == vim.lsp.util.buf_versions[buffer] or M.is_skipped(status.state))
  return holds and status.state or "checking"
end

function M.on_status(_, status, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.uri_from_bufnr(buffer) == status.uri then
      -- A second check of one version comes of a rejection or a setting, which may take findings away.
      local is_again = statuses[buffer] and statuses[buffer].version == status.version
      M.set(buffer, status)
      if status.version == vim.lsp.util.buf_versions[buffer] and (is_again or status.state ~= "checking") then
        findings.settle(buffer)
      end
    end
  end
end

--- A message of more than a line waits for Enter.
function M.shortened(text, width)
  return vim.fn.strchars(text) <= width and text or vim.fn.strcharpart(text, 0, width - 1) .. "…"
end

function M.echo(text)
  vim.api.nvim_echo({ { M.shortened(text, vim.v.echospace) } }, false, {})
end

-- Neovim shows no progress by itself, and a first use downloads models for minutes.
function M.on_progress(progress)
  if vim.g.korrektur_progress == false or vim.fn.mode(true) ~= "n" then
    return
  end
  M.echo(progress.kind == "end" and "" or ("Korrektur: %d%% %s"):format(progress.percentage or 0, progress.title))
end

return M
