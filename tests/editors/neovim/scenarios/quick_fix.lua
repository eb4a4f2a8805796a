-- a misspelled skill is found as it is typed, and a quick fix mends it
local user = require('user')

user.open('stories/renew.md')
user.press('Go- loan-ruls<Esc>')
user.sees(user.findings, { '10 unresolved-skill' })
local finding = vim.diagnostic.get(0)[1]
user.same({ finding.col, finding.end_col }, { 2, 11 })

user.will_choose('Change to `loan-rules`')
user.press('gra')
user.sees(vim.api.nvim_get_current_line, '- loan-rules')
user.sees(user.findings, {})
