-- settings reach the server
local user = require('user')

vim.lsp.config('specls', { settings = { specls = { completeness = 'on-type' } } })
user.open('specs/loans/requirements.md')
user.press('Go<CR>### REQ-002: Return<Esc>')
user.sees(user.findings, { '11 missing-criteria' })
