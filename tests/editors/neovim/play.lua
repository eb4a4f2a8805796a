-- Runs the script that $SCENARIO names in a fully started Neovim. Under `nvim -l`, waiting for a key
-- would quit with status 0, so success is also spelled out.

local folder = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2))
package.path = folder .. '/?.lua;' .. package.path

vim.api.nvim_create_autocmd('VimEnter', {
  nested = true,
  callback = function()
    local ok, failure = xpcall(dofile, debug.traceback, vim.fs.joinpath(folder, vim.env.SCENARIO))
    io.stdout:write(ok and 'played to the end' or failure)
    vim.cmd('qall!')
  end,
})
