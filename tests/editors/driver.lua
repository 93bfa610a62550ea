-- Runs in Neovim. Each line of standard input is `[code, arguments]` in JSON, and is answered with a line.

-- What a writer would read and pick.
Messages, Menu, Choice = {}, nil, nil

vim.notify = function(message)
  table.insert(Messages, message)
end

vim.ui.select = function(items, options, on_choice)
  Menu = vim.tbl_map(options.format_item, items)
  on_choice(vim.iter(items):find(function(item)
    return options.format_item(item):find(Choice, 1, true)
  end))
end

local pending = ""

local function answer(channel, line)
  local code, arguments = unpack(vim.json.decode(line))
  local is_ok, result = pcall(function()
    return assert(loadstring(code))(unpack(arguments))
  end)
  vim.fn.chansend(channel, vim.json.encode({ is_ok, result == nil and vim.NIL or result }) .. "\n")
end

vim.fn.stdioopen({
  on_stdin = function(channel, pieces)
    if #pieces == 1 and pieces[1] == "" then
      vim.cmd("qall!")
    end
    pending = pending .. table.concat(pieces, "\n")
    if pending:sub(-1) == "\n" then
      vim.schedule_wrap(answer)(channel, pending)
      pending = ""
    end
  end,
})
