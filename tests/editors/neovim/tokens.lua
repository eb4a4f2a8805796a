-- Scrolls through the Markdown from stdin, and prints the tokens that the plugin painted, as JSON.

vim.cmd.source(vim.fs.joinpath(vim.fs.dirname(arg[0]), '../../../plugin/specls.lua'))

local lines = vim.split(io.read('*a'), '\n')
vim.api.nvim_buf_set_lines(0, 0, -1, false, lines)
vim.bo.filetype = 'markdown'

-- Parsed in advance, painting never goes to the background.
assert(vim.treesitter.get_parser(0)):parse(true)
for row = 1, #lines, 10 do
  vim.cmd('normal! ' .. row .. 'Gzt')
  vim.cmd.redraw()
end

local namespace = vim.api.nvim_create_namespace('specls.highlight')
local marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
io.write(vim.json.encode(vim.tbl_map(function(mark)
  local row, from, details = mark[2], mark[3], mark[4]
  return {
    kind = details.hl_group:match('^@specls%.(.+)'),
    row = row,
    from = vim.str_utfindex(lines[row + 1], 'utf-16', from),
    to = vim.str_utfindex(lines[row + 1], 'utf-16', details.end_col),
  }
end, marks)))
