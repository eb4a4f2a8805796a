-- Renames the skill that most of the project's stories use, from a story's table.
local user = require('user')

user.open('specwright/specs/2026-02-16-installation-wizard/stories/story-004-wizard-abbruch-handling.md')
assert(vim.fn.search([[^| \zsfrontend-lit |]]) > 0)
vim.lsp.buf.rename('lit-views')
user.reads(vim.api.nvim_get_current_line, '| lit-views | .claude/skills/lit-views/SKILL.md |')
vim.cmd.wall()

user.same(vim.uv.fs_stat('.claude/skills/frontend-lit'), nil)
assert(vim.uv.fs_stat('.claude/skills/lit-views/SKILL.md'))
