-- missing criteria are found on save, not while typing
local user = require('user')

user.open('specs/loans/requirements.md')
-- The unknown id is found at once, which shows that the server has read the new heading too.
user.press('Go<CR>### REQ-002: Return<CR><CR>It ends what REQ-009 began.<Esc>')
user.sees(user.findings, { '13 unresolved-id' })

vim.cmd.write()
user.sees(user.findings, { '11 missing-criteria', '13 unresolved-id' })
