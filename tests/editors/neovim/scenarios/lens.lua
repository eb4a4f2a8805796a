-- a skill's code lens lists its uses
local user = require('user')

user.open('.claude/skills/mail-sender/SKILL.md')
vim.lsp.codelens.enable()
user.sees(function()
  vim.cmd.redraw()
  return #vim.lsp.codelens.get({ bufnr = 0 })
end, 1)
vim.fn.cursor(vim.lsp.codelens.get({ bufnr = 0 })[1].lens.range.start.line + 1, 1)
vim.lsp.codelens.run()
user.sees(user.quickfix, { '.claude/agents/librarian.md:5', 'stories/renew.md:9' })
