-- :Specls completes its arguments, and says why it cannot run
local user = require('user')

user.same(vim.fn.getcompletion('Specls g', 'cmdline'), { 'gate' })
user.same(vim.fn.getcompletion('Specls gate sp', 'cmdline'), { 'specs/' })

local messages = user.watch_messages()
vim.cmd('Specls gaet')
user.reads(messages, 'unknown command `gaet`')
vim.cmd('Specls gate')
user.reads(messages, 'open a spec or a story first')
vim.cmd('Specls gate specs')
user.reads(messages, 'the server is not running')

user.open('stories/renew.md')
messages = user.watch_messages()
vim.cmd('Specls gate .claude')
user.reads(function()
  return messages():lower()
end, 'no spec')
