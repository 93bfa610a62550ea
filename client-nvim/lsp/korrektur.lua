-- The configuration that `vim.lsp.enable("korrektur")` reads.

---@type vim.lsp.Config
return {
  cmd = require("korrektur.server").start,
  filetypes = {
    "asciidoc", "asciidoctor", "gitcommit", "markdown", "mdx", "org", "plaintex", "quarto", "rmd", "rnoweb", "rst",
    "tex", "text", "typst",
  },
  root_markers = { "korrektur.toml", ".korrektur", ".git" },
  -- The models fill much memory, so all projects share a server.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = {
    ["korrektur/status"] = require("korrektur.status").on_status,
    ["textDocument/publishDiagnostics"] = require("korrektur.findings").on_publish,
    ["window/showMessageRequest"] = require("korrektur.questions").on_question,
    ["workspace/inlayHint/refresh"] = require("korrektur.hints").on_refresh,
  },
}
