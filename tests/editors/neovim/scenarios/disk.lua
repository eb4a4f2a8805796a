-- a skill created outside Neovim clears the finding
local user = require('user')

user.open('stories/renew.md')
user.press('Go- late-fees<Esc>')
user.sees(user.findings, { '10 unresolved-skill' })

vim.fn.mkdir('.claude/skills/late-fees')
vim.fn.writefile({ '---', 'name: late-fees', 'description: Fees.', '---' }, '.claude/skills/late-fees/SKILL.md')
user.sees(user.findings, {})
