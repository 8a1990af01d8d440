-- Neovim gives all buffers without a name the same URI, and cannot find them by it. So such a
-- buffer gets a name of its own, until it is written to a file.
local M = {}

---@param event vim.api.keyset.create_autocmd.callback_args
local function write(event)
  if vim.startswith(event.match, 'untitled://') then
    vim.notify('E32: No file name', vim.log.levels.ERROR)
    return
  end
  vim.api.nvim_del_autocmd(event.id)
  -- Neovim has made sure by now that the file may be written over.
  local is_named = not vim.startswith(vim.api.nvim_buf_get_name(event.buf), 'untitled://')
  vim.cmd(('%s! %s %s'):format(is_named and 'write' or 'saveas', vim.v.cmdarg, vim.fn.fnameescape(event.match)))
end

---@param buffer integer
function M.give_name(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= '' or vim.bo[buffer].buftype ~= '' then
    return
  end
  -- The process is in it so that two editors do not share a swap file.
  local name = ('untitled://%d/%d'):format(vim.fn.getpid(), buffer)
  vim.api.nvim_buf_set_name(buffer, name)
  vim.api.nvim_create_autocmd('BufWriteCmd', { buffer = buffer, nested = true, callback = write })
  -- CTRL-] refuses to jump within a file that it has no way to read.
  vim.api.nvim_create_autocmd('BufReadCmd', { pattern = name, callback = function() end })
end

return M
