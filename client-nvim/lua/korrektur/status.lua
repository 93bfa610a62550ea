-- Shows what the server is busy with.

local M = {}

function M.set(buffer, state)
  vim.b[buffer].korrektur_status = state
  vim.cmd("redrawstatus!")
end

function M.on_status(_, status, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.uri_from_bufnr(buffer) == status.uri then
      M.set(buffer, status.state)
    end
  end
end

-- Neovim shows no progress by itself, and a first use downloads models for minutes.
function M.on_progress(progress)
  if vim.g.korrektur_progress == false or vim.fn.mode(true) ~= "n" then
    return
  end
  local text = progress.kind == "end" and "" or ("Korrektur: %d%% %s"):format(progress.percentage or 0, progress.title)
  -- Cut to one line, since a longer message waits for Enter.
  vim.api.nvim_echo({ { vim.fn.strcharpart(text, 0, vim.v.echospace) } }, false, {})
end

return M
