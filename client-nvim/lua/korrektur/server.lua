-- Finds and starts the server. After a failure it stays off until the writer restarts it.

local say = require("korrektur.say")

local M = {}

local CLONE = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h")
local IN_CLONE = CLONE .. (vim.fn.has("win32") == 1 and "/.venv/Scripts/korrektur.exe" or "/.venv/bin/korrektur")
local SIGTERM = 15 -- how Neovim stops a server by force
local WAIT_FOR_ANSWER = 12000

---@type string? why the server is off
M.failure = nil

local function fail(cause)
  if not M.failure then
    M.failure = cause
    -- Scheduled, or the message of the file being opened would cover it.
    vim.schedule_wrap(say)(cause .. ". See :checkhealth korrektur", vim.log.levels.ERROR)
  end
end

---@return string? path
---@return string? problem
function M.find()
  local chosen = vim.g.korrektur_path
  for _, name in ipairs(chosen and { vim.fs.normalize(chosen) } or { "korrektur", IN_CLONE }) do
    if vim.fn.executable(name) == 1 then
      return vim.fn.exepath(name)
    end
  end
  return nil, chosen and ("vim.g.korrektur_path (%s) is not a program"):format(chosen) or "the server is not installed"
end

local function spawn(path, dispatchers)
  local function on_exit(code, signal)
    if code ~= 0 or (signal ~= 0 and signal ~= SIGTERM) then
      fail(("the server crashed (%s)"):format(signal ~= 0 and "signal " .. signal or "exit code " .. code))
    end
    dispatchers.on_exit(0, 0) -- or Neovim would add a second message
  end

  local config = vim.lsp.config.korrektur
  local options = { cwd = config.cmd_cwd, env = config.cmd_env, detached = config.detached }
  return vim.lsp.rpc.start({ path, "serve" }, vim.tbl_extend("force", dispatchers, { on_exit = on_exit }), options)
end

-- Neovim wants a connection from `cmd`, and reports an error anew for each file. This one just ends.
local function closed_connection(dispatchers)
  local function refuse()
    return false
  end
  vim.schedule_wrap(dispatchers.on_exit)(0, 0)
  return { request = refuse, notify = refuse, terminate = refuse, is_closing = function() return true end }
end

---@param dispatchers vim.lsp.rpc.Dispatchers
function M.start(dispatchers)
  local path, problem = M.find()
  if path and not M.failure then
    local has_started, connection = pcall(spawn, path, dispatchers)
    if has_started then
      return connection
    end
  end
  fail(problem or "the server cannot be run")
  return closed_connection(dispatchers)
end

---@param buffer? integer only if it is attached to this one
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "korrektur", bufnr = buffer })[1]
end

--- The current buffer's client. If it has none, the writer is told.
---@return vim.lsp.Client?
function M.attached()
  local client = M.client(vim.api.nvim_get_current_buf())
  if not client then
    say("not running in this buffer. See :checkhealth korrektur", vim.log.levels.WARN)
  end
  return client
end

--- Sends the current buffer's changes first, and waits for the answer. If there is none, the writer is told.
function M.ask(client, method, params)
  local answer, problem = client:request_sync(method, params, WAIT_FOR_ANSWER, vim.api.nvim_get_current_buf())
  if not answer or answer.err then
    say(answer and answer.err.message or ("no answer from the server (%s)"):format(problem), vim.log.levels.WARN)
  end
  return answer and answer.result
end

function M.execute(client, command, argument)
  return M.ask(client, "workspace/executeCommand", { command = command, arguments = { argument } })
end

function M.restart()
  local client = M.client()
  if client then
    client:stop(true)
    -- Its leaving turns off the inlay hints, so it must be gone before the next one comes.
    vim.wait(5000, function()
      return not vim.lsp.get_client_by_id(client.id)
    end)
  end
  if M.failure then
    vim.api.nvim_echo({ { "" } }, false, {}) -- its message may still be on the screen
  end
  M.failure = nil
  vim.lsp.enable("korrektur")
end

return M
