-- :Specls tag tags a passing set
local user = require('user')

user.open('specs/loans/requirements.md')
vim.cmd('Specls tag')
user.reads(user.text, '✅ SPEC Complete (')
