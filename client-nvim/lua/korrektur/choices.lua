-- What the writer has said no to: confirming it, listing it and taking it back.

local say = require("korrektur.say")
local server = require("korrektur.server")
local status = require("korrektur.status")

local M = {}

local KINDS = { type = "Turned off", word = "Added word", rejection = "Rejected" }
local HINT = " (:Korrektur undo)"

--- The server's offers to undo, the latest last.
---@type { client_id: integer, message: string, accept: fun() }[]
local offers = {}

--- A menu after each rejection would stop the writer, so the offer waits for `:Korrektur undo`.
---@param message string
---@param accept fun()
function M.confirm(client_id, message, accept)
  message = message:gsub("^Korrektur: ", "") -- there is one line for it, and the hint has the name
  table.insert(offers, { client_id = client_id, message = message, accept = accept })
  vim.notify(status.shortened(message, vim.v.echospace - #HINT) .. HINT)
end

function M.undo()
  local offer = table.remove(offers)
  if not (offer and vim.lsp.get_client_by_id(offer.client_id)) then
    return say("nothing to undo. `:Korrektur choices` lists older choices")
  end
  offer.accept()
  vim.notify(status.shortened("Undone: " .. offer.message, vim.v.echospace))
end

local function offer_list(listing, undoing, options, otherwise)
  local client = server.attached()
  local items = client and server.execute(client, listing)
  if items and #items == 0 then
    say(otherwise)
  elseif items then
    vim.ui.select(items, options, function(chosen)
      if chosen then
        server.execute(client, undoing, chosen.id)
      end
    end)
  end
end

local function described(choice)
  local where = choice.project and "only in " .. choice.project or "all projects"
  local details = choice.detail == "" and where or choice.detail .. ", " .. where
  return ("%-10s  %s  (%s)"):format(KINDS[choice.kind], choice.label, details)
end

function M.list()
  local options = { prompt = "Undo a choice:", format_item = described }
  offer_list("korrektur.listChoices", "korrektur.undoChoice", options, "no rejections, added words or types turned off")
end

function M.list_rejections()
  local options = { prompt = "Undo a rejection:", format_item = function(it) return it.context end }
  offer_list("korrektur.listRejections", "korrektur.undoRejection", options, "no rejected suggestions")
end

return M
