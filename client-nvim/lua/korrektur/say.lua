-- Tells the writer something.

return function(message, level)
  vim.notify("Korrektur: " .. message, level or vim.log.levels.INFO)
end
