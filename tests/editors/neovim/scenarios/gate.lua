-- :Specls gate fills the quickfix list, and empties it once the set passes
local user = require('user')

user.open('specs/loans/requirements.md')
user.press('Go<CR>### REQ-002: Return<Esc>')
vim.cmd('Specls gate')
user.sees(user.quickfix, { 'specs/loans/requirements.md:11' })
user.same(vim.bo.buftype, 'quickfix')

-- From the quickfix window it means the file above, and replaces its own list.
vim.fn.setqflist({}, 'r', { items = {} })
vim.cmd('Specls gate')
user.sees(user.quickfix, { 'specs/loans/requirements.md:11' })
user.same(vim.fn.getqflist({ nr = '$' }).nr, 1)

user.press('<CR>o<CR>**Acceptance Criteria:** The loan is closed within 1 second.<Esc>')
vim.cmd('Specls gate specs')
user.sees(user.quickfix, {})
user.same(#vim.api.nvim_list_wins(), 1)
