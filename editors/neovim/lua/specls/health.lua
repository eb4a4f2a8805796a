-- :checkhealth specls

local M = {}

local function check_binary()
  local cmd = vim.lsp.config.specls.cmd
  if type(cmd) ~= 'table' then
    return vim.health.info('`cmd` is a function, so the binary is not checked')
  end
  local advice = "Put `specls` on PATH, or name it: vim.lsp.config('specls', { cmd = { '/path/to/specls', 'server' } })"
  local binary = vim.fn.exepath(cmd[1])
  if binary == '' then
    return vim.health.error(('`%s` was not found'):format(cmd[1]), advice)
  end
  local ran, result = pcall(function()
    return vim.system({ binary, '--version' }, { text = true }):wait(10000)
  end)
  if ran and result.code == 0 and vim.startswith(result.stdout or '', 'specls ') then
    vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), binary))
  else
    vim.health.error(('`%s --version` does not answer as specls'):format(binary), advice)
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = 'specls' })
  for _, client in ipairs(clients) do
    vim.health.ok('Running for ' .. (client.root_dir or 'files outside any project'))
  end
  if #clients > 0 then
    return
  elseif vim.lsp.is_enabled('specls') then
    vim.health.info('Enabled; it starts with the first Markdown or YAML file')
  else
    vim.health.warn('Not enabled', "Add vim.lsp.enable('specls') to your configuration")
  end
end

local function check_parsers()
  for _, language in ipairs({ 'markdown', 'markdown_inline' }) do
    if vim.treesitter.language.add(language) then
      vim.health.ok(('The %s parser is present'):format(language))
    else
      vim.health.warn(('The %s parser is missing, so ids and labels are not highlighted'):format(language))
    end
  end
end

function M.check()
  vim.health.start('specls')
  if vim.fn.has('nvim-0.12') == 0 then
    return vim.health.error('Neovim 0.12 or later is needed')
  end
  check_binary()
  check_clients()
  check_parsers()
end

return M
