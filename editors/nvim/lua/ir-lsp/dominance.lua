-- Jumps along the dominator trees, and shading of a subtree.
local server = require('ir-lsp.server')

local M = {}

local namespace = vim.api.nvim_create_namespace('ir-lsp.shade')

---@param on_answer fun(answer: ir_lsp.Dominance, window: integer, buffer: integer)
local function with_dominance(on_answer)
  server.request('ir/dominance', {}, function(answer, window, buffer)
    if answer then
      on_answer(answer, window, buffer)
    else
      server.inform('the cursor is not in a block')
    end
  end)
end

function M.go_to_dominator()
  with_dominance(function(answer, window)
    if answer.dominance.immediate then
      server.jump(window, answer.dominance.immediate)
    else
      local reason = answer.reachable and 'the entry block' or 'unreachable'
      server.inform(('%s has no dominator: it is %s'):format(answer.block.name, reason))
    end
  end)
end

function M.go_to_post_dominator()
  with_dominance(function(answer, window)
    if answer.postDominance.immediate then
      server.jump(window, answer.postDominance.immediate)
    else
      server.inform('no block post-dominates ' .. answer.block.name)
    end
  end)
end

---@param buffer integer
local function clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param buffer integer
---@param block ir_lsp.Block
local function shade_block(buffer, block)
  vim.api.nvim_buf_set_extmark(buffer, namespace, block.range.start.line, 0, {
    end_row = server.end_line(block.range),
    hl_group = 'IrLspDominated',
    hl_eol = true,
    priority = 1,
    strict = false,
  })
end

---Shades the cursor's block and those it dominates, until the next edit.
---@param only_clear? boolean
function M.shade(only_clear)
  clear(0)
  if only_clear then
    return
  end
  with_dominance(function(answer, _, buffer)
    shade_block(buffer, answer.block)
    for _, block in ipairs(answer.dominance.dominated) do
      if block.index ~= answer.block.index then
        shade_block(buffer, block)
      end
    end
    vim.api.nvim_buf_attach(buffer, false, {
      on_lines = function()
        clear(buffer)
        return true
      end,
    })
  end)
end

return M
