-- highlighting follows edits and scrolling
local user = require('user')

---@param row integer From 0.
---@return fun(): string[]
local function groups_at(row)
  return function()
    vim.cmd.redraw()
    return vim.tbl_map(function(mark)
      return mark.opts.hl_group
    end, vim.inspect_pos(0, row, 0).extmarks)
  end
end

vim.fn.writefile(vim.fn['repeat']({ 'REQ-001 is cited here.', '' }, 200), 'long.md')
vim.cmd.edit('long.md')
user.sees(groups_at(0), { '@specls.id' })
user.press('G')
user.sees(groups_at(398), { '@specls.id' })
user.press('kO```<Esc>')
user.sees(groups_at(399), {})
