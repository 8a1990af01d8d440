-- Requests to the server about a window's cursor, and the shapes of the answers.
local M = {}

---@class ir_lsp.Block
---@field index integer
---@field name string
---@field range lsp.Range
---@field selectionRange lsp.Range

---@class ir_lsp.FlowBlock: ir_lsp.Block
---@field reachable boolean
---@field immediateDominator? integer
---@field immediatePostDominator? integer
---@field dominatorChildren integer
---@field postDominatorChildren integer

---@class ir_lsp.ControlFlow
---@field function string
---@field current integer
---@field blockCount integer
---@field truncated boolean
---@field blocks ir_lsp.FlowBlock[]
---@field loops { header: integer }[]

---@class ir_lsp.DominanceSide
---@field immediate? ir_lsp.Block
---@field dominated ir_lsp.Block[]

---@class ir_lsp.Dominance
---@field block ir_lsp.Block
---@field reachable boolean
---@field dominance ir_lsp.DominanceSide
---@field postDominance ir_lsp.DominanceSide

---@param message string
function M.inform(message)
  vim.notify('ir-lsp: ' .. message)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = 'ir_lsp' })[1]
end

---Neovim 0.12 decodes JSON's null as vim.NIL, which counts as true.
---@param value any
---@return any
function M.without_nulls(value)
  if value == vim.NIL then
    return nil
  end
  return type(value) == 'table' and vim.tbl_map(M.without_nulls, value) or value
end

---Asks about the current window. An answer that comes after the window's text has changed is dropped.
---@param method string
---@param more table parameters besides the document and the position
---@param on_answer fun(answer: any, window: integer, buffer: integer)
function M.request(method, more, on_answer)
  local window, buffer = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf()
  local client = M.client(buffer)
  if not client then
    vim.notify('ir-lsp: no server is attached to this buffer. See :checkhealth ir-lsp', vim.log.levels.WARN)
    return
  end
  local tick = vim.b[buffer].changedtick
  local params = vim.tbl_extend('error', vim.lsp.util.make_position_params(window, client.offset_encoding), more)
  ---@diagnostic disable-next-line: param-type-mismatch (the annotation lists only standard methods)
  client:request(method, params, function(failure, answer)
    local shown = vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window) == buffer
    if failure then
      vim.notify('ir-lsp: ' .. failure.message, vim.log.levels.ERROR)
    elseif shown and vim.b[buffer].changedtick == tick then
      on_answer(M.without_nulls(answer), window, buffer)
    end
  end, buffer)
end

---Moves a window's cursor to a block, and leaves a mark in the jump list.
---@param window integer
---@param block ir_lsp.Block
function M.jump(window, block)
  local buffer = vim.api.nvim_win_get_buf(window)
  local client, start = M.client(buffer), block.selectionRange.start
  local line = vim.api.nvim_buf_get_lines(buffer, start.line, start.line + 1, false)[1]
  if not client or not line then
    return
  end
  vim.api.nvim_set_current_win(window)
  vim.cmd("normal! m'")
  vim.api.nvim_win_set_cursor(window, { start.line + 1, vim.str_byteindex(line, client.offset_encoding, start.character, false) })
  vim.cmd('normal! zv')
end

---The line after the last that has any of a range's text.
---@param range lsp.Range
---@return integer
function M.end_line(range)
  return range['end'].line + (range['end'].character > 0 and 1 or 0)
end

return M
