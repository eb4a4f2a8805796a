---@param command lsp.Command
---@param context lsp.HandlerContext
local function run_lens(command, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  require('specls.commands').execute(client, command.command, command.arguments[1] --[[@as string]])
end

---@type vim.lsp.Config
return {
  cmd = { 'specls', 'server' },
  filetypes = { 'markdown', 'yaml' },
  root_markers = { 'specls.toml', '.git' },
  -- Most Markdown and YAML servers speak only UTF-16, and Neovim wants one encoding for each buffer.
  capabilities = { general = { positionEncodings = { 'utf-16' } } },
  commands = { ['specls.gate'] = run_lens, ['specls.tag'] = run_lens, ['specls.uses'] = run_lens },
}
