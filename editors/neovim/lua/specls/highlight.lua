-- Paints the grammar's tokens on the visible lines of Markdown buffers. Loading it turns it on.

local grammar = require('specls.grammar')

local namespace = vim.api.nvim_create_namespace('specls.highlight')

---@type table<specls.Kind, string>
local LINKS = {
  id = '@type',
  tag = '@diff.plus',
  label = '@function',
  skill = '@string.special.path',
  step = '@keyword',
  modal = '@keyword',
}

---What each window last showed. Painting causes a redraw, which must not paint again.
---@type table<integer, string>
local painted = {}

---@param buffer integer
---@param tokens specls.Token[]
---@param top integer
---@param bottom integer
local function paint(buffer, tokens, top, bottom)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, top, bottom + 1)
  for _, token in ipairs(tokens) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, token.row, token.from, {
      end_col = token.to,
      hl_group = '@specls.' .. token.kind,
      -- Over Markdown's own colours, under the server's semantic tokens.
      priority = vim.hl.priorities.treesitter + 1,
    })
  end
end

---@param window integer
---@param buffer integer
---@param top integer
---@param bottom integer
local function refresh(window, buffer, top, bottom)
  if vim.bo[buffer].filetype ~= 'markdown' or vim.g.specls_highlight == false then
    return
  end
  local tick = vim.b[buffer].changedtick
  local view = table.concat({ buffer, tick, top, bottom }, ' ')
  if painted[window] == view then
    return
  end
  painted[window] = view
  grammar.find_tokens(buffer, top, bottom, function(tokens)
    if vim.b[buffer].changedtick == tick then
      paint(buffer, tokens, top, bottom)
    end
  end)
end

for kind, link in pairs(LINKS) do
  vim.api.nvim_set_hl(0, '@specls.' .. kind, { link = link, default = true })
end

vim.api.nvim_set_decoration_provider(namespace, {
  on_win = function(_, window, buffer, top, bottom)
    refresh(window, buffer, top, bottom)
    return false
  end,
})
