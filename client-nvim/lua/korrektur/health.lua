-- `:checkhealth korrektur`

local server = require("korrektur.server")

local M = {}

local health = vim.health
local THEN_RESTART = "Then run `:Korrektur restart`."
local INSTALL = "In Korrektur's clone, run `python3 -m venv .venv && .venv/bin/pip install .`"

local function check_program()
  if vim.lsp.config.korrektur.cmd ~= server.start then
    return health.warn("Your own `cmd` is in use, so a missing server goes unreported", "Set `vim.g.korrektur_path`.")
  end
  local path, problem = server.find()
  if not path then
    return health.error(problem, { INSTALL, "Or set `vim.g.korrektur_path` to a `korrektur` program.", THEN_RESTART })
  end
  local has_run, result = pcall(function()
    return vim.system({ path, "--version" }, { text = true }):wait(30000)
  end)
  if has_run and result.code == 0 and result.signal == 0 then
    health.ok(("%s (%s)"):format(vim.trim(result.stdout), path))
  else
    local cause = has_run and vim.trim(result.stderr) or "its Python may have been moved or removed"
    health.error(("%s does not run: %s"):format(path, cause), { "Install it again. " .. INSTALL, THEN_RESTART })
  end
end

local function check_buffer(client, buffer)
  local name, state = vim.fn.bufname(buffer), vim.b[buffer].korrektur_status or "starting"
  local missing = vim.b[buffer].korrektur_missing or {}
  if #missing > 0 then
    local advice = "`:messages` has the cause, and `korrektur doctor` checks the models."
    health.warn(("%s: checked without %s"):format(name, table.concat(missing, ", ")), advice)
  end
  if vim.b[buffer].korrektur_remote then
    health.info(("%s: its sentences are sent to %s"):format(name, vim.b[buffer].korrektur_remote))
  end
  if state == "failed" then
    local cause = vim.b[buffer].korrektur_error
    return health.error(("%s: the check failed: %s"):format(name, cause), "The next change tries again.")
  end
  local answer = client:request_sync("korrektur/info", { uri = vim.uri_from_bufnr(buffer) }, 5000, buffer)
  local info = answer and answer.result
  if not info then
    return health.warn(name .. ": the server does not answer", "Run `:Korrektur restart`.")
  end
  local languages = #info.languages > 0 and table.concat(info.languages, ", ") or "no language found"
  health.ok(("%s: %s"):format(name, state == "done" and ("%s, on %s"):format(languages, info.device) or state))
end

function M.check()
  health.start("Installation")
  if vim.fn.has("nvim-0.11.2") == 0 then
    return health.error("Korrektur needs Neovim 0.11.2 or newer")
  end
  check_program()
  health.info(("`%s doctor` checks the models and the device."):format(server.find() or "korrektur"))

  health.start("Server")
  local client = server.client()
  if not vim.lsp.is_enabled("korrektur") then
    health.warn("Not enabled", 'Add `vim.lsp.enable("korrektur")` to your init.lua.')
  elseif server.failure then
    local log = "What it printed, if it ran, is at the end of " .. vim.lsp.log.get_filename()
    health.error("Off, since " .. server.failure, { log, "Mend the cause, then run `:Korrektur restart`." })
  elseif not client then
    local types = vim.lsp.config.korrektur.filetypes or { "all" }
    health.info("Not running. It starts for these file types: " .. table.concat(types, ", "))
  else
    health.ok("Running")
    for buffer in vim.spairs(client.attached_buffers) do
      check_buffer(client, buffer)
    end
  end
end

return M
