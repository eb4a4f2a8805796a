if vim.g.loaded_specls then
  return
end
vim.g.loaded_specls = true

local file = vim.fn.resolve(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2)))
vim.opt.runtimepath:prepend(vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(file), '../../../grammars/neovim')))

vim.api.nvim_create_user_command('Specls', function(call)
  require('specls.commands').run(call.fargs[1], call.args:match('^%S+%s+(.-)%s*$'))
end, {
  nargs = '+',
  desc = 'Run the gate, tag a spec set or resolve a story',
  complete = function(lead, line)
    return require('specls.commands').complete(lead, line)
  end,
})

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('specls', {}),
  pattern = 'markdown',
  callback = function()
    require('specls.highlight')
  end,
})
-- A plugin manager may load this after the first Markdown file.
if vim.bo.filetype == 'markdown' then
  require('specls.highlight')
end
