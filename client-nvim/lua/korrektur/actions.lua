-- What the writer can do about findings. Each command waits for its end, so it works in macros and on saving.

local findings = require("korrektur.findings")
local say = require("korrektur.say")
local server = require("korrektur.server")
local status = require("korrektur.status")

local M = {}

local WAIT_FOR_ANSWER = 12000
local BETWEEN_REPORTS = 250
local TIMED_OUT = -1 -- from `vim.wait`
local GONE = "that finding is gone"

local function attached()
  local client = server.client(vim.api.nvim_get_current_buf())
  if not client then
    say("not running in this buffer. See :checkhealth korrektur", vim.log.levels.WARN)
  end
  return client
end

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
    local answer = client:request_sync("textDocument/codeAction", params, WAIT_FOR_ANSWER, buffer)
    return vim.tbl_filter(function(action)
      return action.diagnostics[1].message == shown.message and vim.deep_equal(action.diagnostics[1].range, shown.range)
    end, answer and answer.result or {})
  end
  local was_checking, actions = status.of(buffer) == "checking", ask()
  return #actions == 0 and was_checking and is_checked(client, buffer) and ask() or actions
end

local function run(client, action)
  if action.edit then
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  else
    client:exec_cmd(action.command)
  end
end

---@param act fun(client: vim.lsp.Client, buffer: integer, finding: korrektur.Finding)
local function at_cursor(act)
  local client, buffer = attached(), vim.api.nvim_get_current_buf()
  local finding = client and nearest(buffer)
  if finding then
    act(client, buffer, finding)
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

function M.fix_all()
  local client, buffer = attached(), vim.api.nvim_get_current_buf()
  if not client then
    return
  elseif not is_checked(client, buffer) then
    say("nothing was fixed, as the check did not finish", vim.log.levels.WARN)
  elseif findings.accept(buffer, function() return true end) == 0 then
    say("nothing to fix")
  end
end

function M.rejections()
  local client = attached()
  if not client then
    return
  end
  client:exec_cmd({ command = "korrektur.listRejections" }, nil, function(problem, rejections)
    if problem or #(rejections or {}) == 0 then
      return say(problem and problem.message or "no rejected suggestions")
    end
    local options = { prompt = "Undo a rejection:", format_item = function(it) return it.context end }
    vim.ui.select(rejections, options, function(chosen)
      if chosen then
        client:exec_cmd({ command = "korrektur.undoRejection", arguments = { chosen.id } })
      end
    end)
  end)
end

return M
