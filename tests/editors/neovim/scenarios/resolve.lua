-- :Specls resolve shows the hand-off block, and warns of what it left out
local user = require('user')

local messages = user.watch_messages()
user.open('stories/renew.md')
user.press('Go- loan-ruls<Esc>')
vim.cmd('Specls resolve')
user.reads(user.text, '.claude/skills/mail-sender/SKILL.md')
user.same(vim.bo.buftype, 'nofile')
user.reads(messages, 'loan-ruls')
