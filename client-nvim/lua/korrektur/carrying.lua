-- Carries findings through the changes of a buffer, so that they need no new check to be shown and accepted.

---@alias korrektur.Position [integer, integer] the row and the byte in it, from 0

---@class korrektur.Span
---@field from korrektur.Position
---@field to korrektur.Position

---@class korrektur.Change: korrektur.Span
---@field new_to korrektur.Position where the new text ends

local M = {}

local function is_before(one, other)
  return one[1] < other[1] or (one[1] == other[1] and one[2] < other[2])
end

local function pushed(position, change)
  local column = position[2] + (position[1] == change.to[1] and change.new_to[2] - change.to[2] or 0)
  return { position[1] + change.new_to[1] - change.to[1], column }
end

function M.touches(one, other)
  return not (is_before(one.to, other.from) or is_before(other.to, one.from))
end

function M.precedes(one, other)
  return is_before(one.from, other.from) or (not is_before(other.from, one.from) and is_before(one.to, other.to))
end

local function overlaps(one, other)
  local is_same = not M.precedes(one, other) and not M.precedes(other, one)
  return is_same or (is_before(other.from, one.to) and is_before(one.from, other.to))
end

--- An end that is inside the change goes to the edge of the new text.
---@param span korrektur.Span
---@param change korrektur.Change
function M.move(span, change)
  if span.from[1] > change.to[1] and change.new_to[1] == change.to[1] then
    return
  elseif not is_before(span.from, change.to) then
    span.from, span.to = pushed(span.from, change), pushed(span.to, change)
  elseif is_before(change.from, span.to) then
    span.from = is_before(span.from, change.from) and span.from or change.from
    span.to = is_before(span.to, change.to) and change.new_to or pushed(span.to, change)
  end
end

--- Moves the finding, and tells whether it outlasts the change. Typing ends each finding that it touches. Accepting
--- spares the neighbours, since the server's fixes are made to be applied together.
---@param finding korrektur.Finding
---@param change korrektur.Change
function M.carry(finding, change, is_acceptance)
  local changed = finding.fix or finding
  if is_acceptance then
    if overlaps(changed, change) then
      return false
    end
  elseif M.touches(finding, change) or M.touches(changed, change) then
    return false
  end
  M.move(finding, change)
  if finding.fix then
    M.move(finding.fix, change)
  end
  return true
end

--- From the arguments of `on_bytes`, whose extents are relative to the start.
---@return korrektur.Change
function M.change_of(row, column, _, old_rows, old_columns, _, new_rows, new_columns)
  local function past(rows, columns)
    return { row + rows, columns + (rows == 0 and column or 0) }
  end
  return { from = { row, column }, to = past(old_rows, old_columns), new_to = past(new_rows, new_columns) }
end

return M
