-- Run after a plugin manager has installed the plugin: each of its parts is found.
local user = require('user')

user.open('stories/renew.md')
user.press('Go- loan-ruls<Esc>')
user.sees(user.findings, { '10 unresolved-skill' })
user.same(vim.fn.exists(':Specls'), 2)
user.same(#vim.api.nvim_get_runtime_file('queries/markdown/specls.scm', true), 1)

vim.cmd.help(':Specls-gate')
user.same(vim.fn.expand('%:t'), 'specls.txt')

-- Plugin managers make help tags only at a repository's root, so ours are committed.
local doc = vim.fn.expand('%:p:h')
local committed = vim.fn.readfile(doc .. '/tags')
vim.cmd.helptags(vim.fn.fnameescape(doc))
user.same(committed, vim.fn.readfile(doc .. '/tags'))
