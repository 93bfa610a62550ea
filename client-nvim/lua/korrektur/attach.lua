-- Sets up a buffer that the server has been attached to.

-- The server is shared, so it must be told of each new project.
local function add_project(client, buffer)
  local root = vim.fs.root(buffer, client.config.root_markers or {})
  local folder = root and { uri = vim.uri_from_fname(root), name = root }
  local folders = client.workspace_folders or {}
  if folder and not vim.iter(folders):any(function(it) return it.uri == folder.uri end) then
    client.workspace_folders = vim.list_extend({ folder }, folders)
    client:notify("workspace/didChangeWorkspaceFolders", { event = { added = { folder }, removed = {} } })
  end
end

return function(client, buffer)
  add_project(client, buffer)
  require("korrektur.findings").attach(client, buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
end
