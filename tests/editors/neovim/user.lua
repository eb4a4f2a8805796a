-- What a user does and sees in Neovim.

local M = {}

---Only a hang takes this long.
local PATIENCE_MS = 60000

---@param actual any
---@param expected any
function M.same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

---Waits until `look` gives `expected`.
---@param look fun(): any
---@param expected any
function M.sees(look, expected)
  vim.wait(PATIENCE_MS, function()
    return vim.deep_equal(look(), expected)
  end, 20)
  if not vim.deep_equal(look(), expected) then
    error(('waited for %s, got %s'):format(vim.inspect(expected), vim.inspect(look())), 2)
  end
end

---@param look fun(): string
---@param part string
function M.reads(look, part)
  vim.wait(PATIENCE_MS, function()
    return look():find(part, 1, true) ~= nil
  end, 20)
  if not look():find(part, 1, true) then
    error(('waited for %q in %q'):format(part, look()), 2)
  end
end

---@param name string?
---@return vim.lsp.Client
function M.client(name)
  local filter = { name = name or 'specls', bufnr = 0 }
  M.sees(function()
    return #vim.lsp.get_clients(filter)
  end, 1)
  return vim.lsp.get_clients(filter)[1]
end

---Opens `file`, and waits until the server has read the project.
---@param file string
function M.open(file)
  vim.cmd.edit(vim.fn.fnameescape(file))
  local client = M.client()
  M.sees(function()
    ---@diagnostic disable-next-line: param-type-mismatch
    local answer = client:request_sync('specls/overview', vim.empty_dict(), PATIENCE_MS)
    return answer ~= nil and #answer.result.skills > 0
  end, true)
end

---@param keys string
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

---Presses `keys`, and `then_keys` once the completion menu is up.
---@param keys string
---@param then_keys string
---@return table[] items What the menu offered.
function M.complete(keys, then_keys)
  local items, deadline = {}, vim.uv.now() + PATIENCE_MS
  local function poll()
    if vim.fn.pumvisible() == 1 or vim.uv.now() > deadline then
      items = vim.fn.complete_info({ 'items' }).items
      vim.api.nvim_input(then_keys)
    else
      vim.defer_fn(poll, 20)
    end
  end
  poll()
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx!', false)
  return items
end

---Answers the next menu with the entry whose text has `part`.
---@param part string
function M.will_choose(part)
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.select = function(items, options, on_choice)
    local titles = vim.tbl_map(options.format_item, items)
    for index, title in ipairs(titles) do
      if title:find(part, 1, true) then
        return on_choice(items[index], index)
      end
    end
    error(('no %q in %s'):format(part, vim.inspect(titles)))
  end
end

---@return fun(): string messages All that is notified from now on.
function M.watch_messages()
  local messages = {} ---@type string[]
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.notify = function(message)
    table.insert(messages, message)
  end
  return function()
    return table.concat(messages, '\n')
  end
end

---@return string[] findings Those of the current buffer, as `line code`.
function M.findings()
  local findings = vim.iter(vim.diagnostic.get(0)):filter(function(diagnostic)
    return diagnostic.source == 'specls'
  end)
  local lines = findings
    :map(function(diagnostic)
      return ('%d %s'):format(diagnostic.lnum + 1, diagnostic.code)
    end)
    :totable()
  table.sort(lines)
  return lines
end

---@return string[] entries As `file:line`.
function M.quickfix()
  return vim.tbl_map(function(item)
    return ('%s:%d'):format(vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.'), item.lnum)
  end, vim.fn.getqflist())
end

---@return string
function M.file()
  return vim.fn.expand('%:.')
end

---@return string
function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

---@param file string
---@return fun(): string
function M.on_disk(file)
  return function()
    return vim.uv.fs_stat(file) and table.concat(vim.fn.readfile(file), '\n') or ''
  end
end

return M
