-- completion offers a skill with its description
local user = require('user')

vim.o.completeopt = 'menuone,noinsert'
user.open('stories/renew.md')
local items = user.complete('Go- loa<C-x><C-o>', '<C-y><Esc>')
user.same(vim.api.nvim_get_current_line(), '- loan-rules')
assert(vim.inspect(items[1]):find('How long a loan lasts', 1, true), vim.inspect(items))
