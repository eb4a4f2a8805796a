-- vim.pack and lazy.nvim load only a repository's root, and the plugin lives in editors/neovim.

local repository = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))))
local plugin = vim.fs.joinpath(repository, 'editors/neovim')
-- In front, so that the user's own after/lsp/specls.lua wins.
vim.opt.runtimepath:prepend(plugin)
vim.cmd.source(vim.fn.fnameescape(vim.fs.joinpath(plugin, 'plugin/specls.lua')))
