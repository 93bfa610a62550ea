-- Runs the server's code actions without a menu. Each waits for its answer, so it works in macros and on saving.

local say = require("korrektur.say")
local server = require("korrektur.server")

local M = {}

local WAIT_FOR_CHECK = 3000
local WAIT_FOR_ANSWER = 12000 -- the server holds "fix all" for up to ten seconds while it checks

local function attached()
  local client = server.client(vim.api.nvim_get_current_buf())
  if not client then
    say("not running in this buffer. See :checkhealth korrektur", vim.log.levels.WARN)
  end
  return client
end

local function is_checked()
  return vim.b.korrektur_status ~= "checking"
end

---@return vim.Diagnostic? # the finding under the cursor, or else the nearest on its line
local function nearest(client)
  local row, column = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  local best, least = nil, math.huge
  for _, it in ipairs(vim.diagnostic.get(0, { namespace = vim.lsp.diagnostic.get_namespace(client.id), lnum = row })) do
    local first, last = it.lnum < row and 0 or it.col, it.end_lnum > row and math.huge or it.end_col - 1
    local distance = math.max(first - column, column - last, 0)
    if distance < least then
      best, least = it, distance
    end
  end
  return best
end

---@return lsp.CodeAction[]
local function request(client, kind, diagnostic)
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
  params.range = diagnostic and diagnostic.range or params.range
  params.context = { only = { kind }, diagnostics = { diagnostic } }
  -- Given buffer 0, Neovim would not send the latest changes first, and the fix would be for the old text.
  local buffer = vim.api.nvim_get_current_buf()
  local answer = client:request_sync("textDocument/codeAction", params, WAIT_FOR_ANSWER, buffer)
  return answer and answer.result or {}
end

-- Only for the finding that the writer sees, which may be out of date.
local function actions_for(client, finding)
  local shown = finding.user_data.lsp
  return vim.tbl_filter(function(action)
    return action.diagnostics[1].message == shown.message and vim.deep_equal(action.diagnostics[1].range, shown.range)
  end, request(client, "quickfix", shown))
end

local function run(client, action, otherwise)
  if not action then
    say(is_checked() and otherwise or "still checking. Try again in a moment")
  elseif action.edit then
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  else
    client:exec_cmd(action.command)
  end
end

local function run_at_cursor(is_wanted, otherwise)
  local client = attached()
  if not client then
    return
  end
  local finding = nearest(client)
  if not finding then
    return run(client, nil, "no finding on this line")
  end
  local actions = actions_for(client, finding)
  -- There are none from a change until its check, as when one fix follows another.
  if #actions == 0 and vim.wait(WAIT_FOR_CHECK, is_checked, 20) then
    local fresh = nearest(client)
    actions = fresh and fresh.message == finding.message and actions_for(client, fresh) or {}
  end
  run(client, vim.iter(actions):find(is_wanted), #actions > 0 and otherwise or "that finding is gone")
end

function M.accept()
  run_at_cursor(function(action)
    return action.isPreferred
  end, "markup is in the way, so make this change by hand")
end

function M.reject()
  run_at_cursor(function(action)
    return action.command and action.command.command == "korrektur.reject"
  end, "this finding cannot be rejected")
end

---@param scope "user"|"workspace"
function M.add_word(scope)
  run_at_cursor(function(action)
    local command = action.command
    return command and command.command == "korrektur.addToDictionary" and command.arguments[1].scope == scope
  end, "this finding is not about an unknown word")
end

function M.fix_all()
  local client = attached()
  if client then
    run(client, request(client, "source.fixAll.korrektur")[1], "nothing to fix")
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
