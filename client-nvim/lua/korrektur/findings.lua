-- Each buffer's findings, kept in place while it is edited.

local carrying = require("korrektur.carrying")

---@class korrektur.Fix: korrektur.Span
---@field old string[]
---@field new string[]

---@class korrektur.Finding: korrektur.Span what is underlined
---@field sent lsp.Diagnostic
---@field is_note boolean only worth a look
---@field fix korrektur.Fix? none for a note, or where markup is in the way

---@class korrektur.Shown
---@field client vim.lsp.Client
---@field findings korrektur.Finding[]
---@field published korrektur.Finding[]? the server's last word on the present text
---@field accepted korrektur.Span[] what accepting has written since the last finished check
---@field is_accepting boolean?

local M = {}

---@type table<integer, korrektur.Shown>
local buffers = {}

local function line(buffer, row)
  return vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ""
end

local function text_of(buffer, span)
  local from, to = span.from, span.to
  local is_inside, lines = pcall(vim.api.nvim_buf_get_text, buffer, from[1], from[2], to[1], to[2], {})
  return is_inside and lines or nil
end

local function finding_of(sent, buffer, encoding)
  local function span_of(range)
    local function position(it)
      return { it.line, vim.str_byteindex(line(buffer, it.line), encoding, it.character, false) }
    end
    return { from = position(range.start), to = position(range["end"]) }
  end
  local finding = span_of(sent.range)
  finding.sent, finding.is_note = sent, sent.data.severity == "note"
  if type(sent.data.fix) == "table" then
    local fix = span_of(sent.data.fix.range)
    fix.old, fix.new = text_of(buffer, fix), vim.split(sent.data.fix.newText, "\r?\n")
    finding.fix = fix
  end
  return finding
end

--- The finding as the server would send it now.
---@return lsp.Diagnostic
function M.as_sent(buffer, finding)
  local function position(it)
    local encoding = buffers[buffer].client.offset_encoding
    return { line = it[1], character = vim.str_utfindex(line(buffer, it[1]), encoding, it[2], false) }
  end
  local range = { start = position(finding.from), ["end"] = position(finding.to) }
  return vim.tbl_extend("force", finding.sent, { range = range })
end

local function draw(buffer)
  local shown = buffers[buffer]
  if not shown then
    return
  end
  local diagnostics = vim.tbl_map(function(it)
    local sent = M.as_sent(buffer, it)
    local place = { lnum = it.from[1], col = it.from[2], end_lnum = it.to[1], end_col = it.to[2] }
    local about = { severity = sent.severity, message = sent.message, source = sent.source, code = sent.code }
    return vim.tbl_extend("error", place, about, { user_data = { lsp = sent } })
  end, shown.findings)
  vim.diagnostic.set(vim.lsp.diagnostic.get_namespace(shown.client.id), buffer, diagnostics)
end

---@param change korrektur.Change
local function follow(buffer, shown, change)
  local count = #shown.findings
  shown.published = nil
  shown.findings = vim.tbl_filter(function(it)
    return carrying.carry(it, change, shown.is_accepting)
  end, shown.findings)
  shown.accepted = vim.tbl_filter(function(it)
    return shown.is_accepting or not carrying.touches(it, change)
  end, shown.accepted)
  for _, span in ipairs(shown.accepted) do
    carrying.move(span, change)
  end
  if shown.is_accepting then
    table.insert(shown.accepted, { from = change.from, to = change.new_to })
  elseif #shown.findings < count then
    vim.schedule_wrap(draw)(buffer)
  end
end

function M.attach(client, buffer)
  local shown = { client = client, findings = {}, accepted = {} }
  buffers[buffer] = shown
  vim.api.nvim_buf_attach(buffer, false, {
    on_bytes = function(_, _, _, ...)
      if buffers[buffer] ~= shown then
        return true -- which detaches
      end
      follow(buffer, shown, carrying.change_of(...))
    end,
    on_reload = function()
      shown.findings, shown.accepted, shown.published = {}, {}, nil
    end,
  })
end

function M.detach(buffer)
  buffers[buffer] = nil
end

---@return korrektur.Finding[]
function M.of(buffer)
  return buffers[buffer] and buffers[buffer].findings or {}
end

--- In place of Neovim's handler, which ignores the version and so misplaces findings that come late.
---@param params lsp.PublishDiagnosticsParams
function M.on_publish(_, params)
  local buffer = vim.iter(pairs(buffers)):find(function(it) return vim.uri_from_bufnr(it) == params.uri end)
  if not buffer or params.version ~= vim.lsp.util.buf_versions[buffer] then
    return
  end
  local shown = buffers[buffer]
  shown.published = vim.tbl_map(function(it)
    return finding_of(it, buffer, shown.client.offset_encoding)
  end, params.diagnostics)
  if #shown.accepted == 0 then
    shown.findings = shown.published
  else
    -- The server sees only whole texts, and has to guess what was accepted. So until it has checked the result, it
    -- may add findings, but neither take one from under the writer's fingers nor bring back one that is accepted.
    local taken = vim.list_extend(vim.list_slice(shown.accepted), shown.findings)
    vim.list_extend(shown.findings, vim.tbl_filter(function(new)
      return not vim.iter(taken):any(function(it)
        return carrying.touches(it, new) or carrying.touches(it, new.fix or new)
      end)
    end, shown.published))
  end
  draw(buffer)
end

--- The server has checked the present text.
function M.settle(buffer)
  local shown = buffers[buffer]
  if shown and #shown.accepted > 0 then
    shown.findings, shown.accepted = shown.published or shown.findings, {}
    draw(buffer)
  end
end

--- Makes the fixes of the findings that are chosen, and tells how many it has made.
---@param is_chosen fun(finding: korrektur.Finding): boolean
function M.accept(buffer, is_chosen)
  local shown, fixes, others = buffers[buffer], {}, {}
  assert(vim.bo[buffer].modifiable, "Korrektur: this buffer cannot be changed")
  for _, it in ipairs(shown.findings) do
    if not (it.fix and is_chosen(it)) then
      table.insert(others, it)
    elseif vim.deep_equal(text_of(buffer, it.fix), it.fix.old) then -- or Neovim has misreported a change
      table.insert(fixes, it.fix)
    end
  end
  -- The last first, so that none moves another.
  table.sort(fixes, function(one, other) return carrying.precedes(other, one) end)
  shown.findings, shown.is_accepting = others, true
  for _, fix in ipairs(fixes) do
    vim.api.nvim_buf_set_text(buffer, fix.from[1], fix.from[2], fix.to[1], fix.to[2], fix.new)
  end
  shown.is_accepting = false
  draw(buffer)
  return #fixes
end

return M
