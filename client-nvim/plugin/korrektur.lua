-- The command, the <Plug> maps and the events. Nothing starts until `vim.lsp.enable("korrektur")`.

if vim.g.loaded_korrektur or vim.fn.has("nvim-0.11.2") == 0 then
  return
end
vim.g.loaded_korrektur = true

local function lazily(module, name, argument)
  return function()
    require("korrektur." .. module)[name](argument)
  end
end

local commands = {
  ["accept"] = lazily("actions", "accept"),
  ["reject"] = lazily("actions", "reject"),
  ["add-word"] = lazily("actions", "add_word", "user"),
  ["add-workspace-word"] = lazily("actions", "add_word", "workspace"),
  ["fix-all"] = lazily("actions", "fix_all"),
  ["turn-off"] = lazily("actions", "turn_off"),
  ["pause"] = lazily("actions", "set_paused", true),
  ["resume"] = lazily("actions", "set_paused", false),
  ["undo"] = lazily("choices", "undo"),
  ["choices"] = lazily("choices", "list"),
  ["rejections"] = lazily("choices", "list_rejections"),
  ["menu"] = lazily("menu", "open"),
  ["restart"] = lazily("server", "restart"),
}
local names = vim.fn.sort(vim.tbl_keys(commands))

for name, run in pairs(commands) do
  vim.keymap.set("n", ("<Plug>(korrektur-%s)"):format(name), run, { desc = "Korrektur: " .. name })
end

vim.api.nvim_create_user_command("Korrektur", function(call)
  local run = commands[vim.trim(call.args)]
  if run then
    run()
  else
    require("korrektur.say")("choose one of " .. table.concat(names, ", "), vim.log.levels.ERROR)
  end
end, {
  nargs = "?",
  bar = true,
  desc = "Act on Korrektur's findings",
  complete = function(start)
    return vim.tbl_filter(function(name) return vim.startswith(name, start) end, names)
  end,
})

-- Events, and not `on_attach`, which would replace the writer's own or be replaced by it.
local group = vim.api.nvim_create_augroup("korrektur", {})

local function on(event, handle)
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(it)
      local client = vim.lsp.get_client_by_id(it.data.client_id)
      if client and client.name == "korrektur" then
        handle(client, it)
      end
    end,
  })
end

on("LspAttach", function(client, event)
  require("korrektur.attach")(client, event.buf)
end)
on("LspDetach", function(_, event)
  require("korrektur.status").set(event.buf, nil)
  require("korrektur.findings").detach(event.buf)
end)
on("LspProgress", function(_, event)
  require("korrektur.status").on_progress(event.data.params.value)
end)
