-- :checkhealth reports the running server, and a binary that is missing or wrong
local user = require('user')

user.open('stories/renew.md')
vim.cmd('checkhealth specls')
user.reads(user.text, 'OK specls ')
user.reads(user.text, 'Running for ' .. vim.fn.getcwd())
assert(not user.text():find('ERROR'), user.text())

for binary, complaint in pairs({ ['no-specls'] = '`no-specls` was not found', git = 'does not answer as specls' }) do
  vim.lsp.config('specls', { cmd = { binary, 'server' } })
  vim.cmd('checkhealth specls')
  user.reads(user.text, complaint)
end
