-- it works beside Marksman, and leaves ordinary Markdown to it
local user = require('user')

local prefix = vim.env.MARKSMAN_PREFIX
vim.lsp.config('marksman', {
  cmd = { prefix .. '/bin/marksman', 'server' },
  cmd_env = { CONDA_PREFIX = prefix, DOTNET_ROOT = prefix .. '/lib/dotnet' },
  filetypes = { 'markdown' },
  root_markers = { '.git' },
})
vim.lsp.enable('marksman')
vim.fn.writefile({ '# Notes', '', '## Hours', '', 'See [[nowhere]] and [the hours](#hours).' }, 'notes.md')

user.open('notes.md')
user.same(user.client('marksman').offset_encoding, user.client().offset_encoding)
user.sees(function()
  return #vim.diagnostic.get(0) > 0
end, true)
user.same(user.findings(), {})
user.press('3G$')
vim.lsp.buf.rename('Opening')
user.sees(vim.api.nvim_get_current_line, '## Opening')

user.open('stories/renew.md')
user.client('marksman')
user.press('G$')
vim.lsp.buf.rename('reminders')
user.sees(vim.api.nvim_get_current_line, '- reminders')
