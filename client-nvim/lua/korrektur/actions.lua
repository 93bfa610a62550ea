-- What the writer can do about findings. Each command waits for its end, so it works in macros and on saving.

local findings = require("korrektur.findings")
local say = require("korrektur.say")
local server = require("korrektur.server")
local status = require("korrektur.status")

local M = {}

local BETWEEN_REPORTS = 250
local TIMED_OUT = -1 -- from `vim.wait`
local GONE = "that finding is gone"

---@return korrektur.Finding? # the finding under the cursor, or else the nearest on its line
local function nearest(buffer)
  local row, column = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  local best, least = nil, math.huge
  for _, it in ipairs(findings.of(buffer)) do
    local first, last = it.from[1] < row and 0 or it.from[2], it.to[1] > row and math.huge or it.to[2] - 1
    local distance = math.max(first - column, column - last, 0)
    if it.from[1] <= row and row <= it.to[1] and distance < least then
      best, least = it, distance
    end
  end
  return best
end

--- Waits for the check of the present text, until the writer presses CTRL-C. Tells whether it is done.
local function is_checked(client, buffer)
  local function is_over()
    return status.of(buffer) ~= "checking" or client:is_stopped()
  end
  while select(2, vim.wait(BETWEEN_REPORTS, is_over, 20)) == TIMED_OUT do
    status.echo(("Korrektur: waiting for the check. Findings so far: %d. CTRL-C gives up"):format(#findings.of(buffer)))
    vim.cmd.redraw()
  end
  status.echo("")
  return status.of(buffer) == "done"
end

--- The quick fixes of the finding that the writer sees, and of no other that the server may have in its place.
---@return lsp.CodeAction[]
local function actions_for(client, buffer, finding)
  local shown = findings.as_sent(buffer, finding)
  local function ask()
    local context = { only = { "quickfix" }, diagnostics = { shown } }
    local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, range = shown.range, context = context }
    return vim.tbl_filter(function(action)
      return action.diagnostics[1].message == shown.message and vim.deep_equal(action.diagnostics[1].range, shown.range)
    end, server.ask(client, "textDocument/codeAction", params) or {})
  end
  local was_checking, actions = status.of(buffer) == "checking", ask()
  return #actions == 0 and was_checking and is_checked(client, buffer) and ask() or actions
end

local function run(client, action)
  if action.edit then
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  else
    server.execute(client, action.command.command, action.command.arguments[1])
  end
end

---@param act fun(client: vim.lsp.Client, buffer: integer, finding: korrektur.Finding)
local function at_cursor(act)
  local client, buffer = server.attached(), vim.api.nvim_get_current_buf()
  local finding = client and nearest(buffer)
  if finding then
    act(client, buffer, finding)
  elseif client and status.is_skipped(status.of(buffer)) then
    say("this file is " .. status.of(buffer))
  elseif client then
    say("no finding on this line" .. (status.of(buffer) == "checking" and " so far" or ""))
  end
end

local function run_at_cursor(is_wanted, otherwise)
  at_cursor(function(client, buffer, finding)
    local actions = actions_for(client, buffer, finding)
    local action = vim.iter(actions):find(function(it) return it.command and is_wanted(it.command) end)
    if action then
      run(client, action)
    else
      say(#actions > 0 and otherwise or GONE)
    end
  end)
end

local function offer_actions(client, buffer, finding)
  local actions, tick = actions_for(client, buffer, finding), vim.b[buffer].changedtick
  if #actions == 0 then
    return say(GONE)
  end
  local options = { prompt = finding.sent.message, format_item = function(it) return it.title end }
  vim.ui.select(actions, options, function(chosen)
    if chosen and vim.b[buffer].changedtick ~= tick then
      say("the text has changed, so try again")
    elseif chosen then
      run(client, chosen)
    end
  end)
end

-- A finding carries its own fix, so this needs no server.
function M.accept()
  at_cursor(function(client, buffer, finding)
    if finding.is_note then
      offer_actions(client, buffer, finding)
    elseif not finding.fix then
      say("markup is in the way, so make this change by hand")
    elseif findings.accept(buffer, function(it) return it == finding end) == 0 then
      say(GONE)
    end
  end)
end

function M.reject()
  run_at_cursor(function(command)
    return command.command == "korrektur.reject"
  end, "this finding cannot be rejected")
end

---@param scope "user"|"workspace"
function M.add_word(scope)
  run_at_cursor(function(command)
    return command.command == "korrektur.addToDictionary" and command.arguments[1].scope == scope
  end, "this finding is not about an unknown word")
end

function M.turn_off()
  run_at_cursor(function(command)
    return command.command == "korrektur.disableType"
  end, "this finding has no type to turn off")
end

function M.fix_all()
  local client, buffer = server.attached(), vim.api.nvim_get_current_buf()
  if not client then
    return
  elseif status.is_skipped(status.of(buffer)) then
    say("nothing was fixed, as this file is " .. status.of(buffer))
  elseif not is_checked(client, buffer) then
    say("nothing was fixed, as the check did not finish", vim.log.levels.WARN)
  elseif findings.accept(buffer, function() return true end) == 0 then
    say("nothing to fix")
  end
end

---@param is_paused boolean
function M.set_paused(is_paused)
  local client, buffer = server.attached(), vim.api.nvim_get_current_buf()
  if client then
    server.execute(client, is_paused and "korrektur.pause" or "korrektur.resume", vim.uri_from_bufnr(buffer))
    local remarks = { paused = "paused in this file until :Korrektur resume", excluded = "this file is excluded" }
    say(remarks[status.of(buffer)] or "checking this file")
  end
end

return M
