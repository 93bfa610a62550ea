-- Puts the server's questions, such as which licence's models to use, to the writer.

local M = {}

--- Neovim would ask at once, and take the keys that the writer is typing for the answer. This waits for a pause,
--- and says the message first, since the pause may never come.
local function ask(question, answer)
  vim.notify(question.message)
  local options = { prompt = question.message, format_item = function(it) return it.title end }
  vim.api.nvim_create_autocmd("CursorHold", {
    once = true,
    callback = function()
      vim.ui.select(question.actions, options, answer)
    end,
  })
end

---@param question lsp.ShowMessageRequestParams
function M.on_question(_, question, context)
  local handler = coroutine.running()
  local function answer(chosen)
    coroutine.resume(handler, chosen or vim.NIL)
  end
  if #question.actions == 1 then -- which is Undo, in the language of the explanations
    require("korrektur.choices").confirm(context.client_id, question.message, function()
      answer(question.actions[1])
    end)
  else
    ask(question, answer)
  end
  return coroutine.yield()
end

return M
