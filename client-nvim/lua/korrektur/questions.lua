-- Puts the server's questions, such as which licence's models to use, to the writer.

local M = {}

--- Neovim would ask at once, and take the keys that the writer is typing for the answer. This waits for a pause,
--- and says the message first, since the pause may never come.
---@param question lsp.ShowMessageRequestParams
function M.on_question(_, question)
  vim.notify(question.message)
  local handler = coroutine.running()
  local options = { prompt = question.message, format_item = function(it) return it.title end }
  vim.api.nvim_create_autocmd("CursorHold", {
    once = true,
    callback = function()
      vim.ui.select(question.actions, options, function(chosen)
        coroutine.resume(handler, chosen or vim.NIL)
      end)
    end,
  })
  return coroutine.yield()
end

return M
