-- The side window with the dominator or post-dominator tree of the function at the cursor.
local server = require('ir-lsp.server')

local M = {}

local BLOCK_LIMIT = 500
local MOST_EXPANDED = 200
local WIDTH = 36
local GUIDE_COLUMNS = 16
local namespace = vim.api.nvim_create_namespace('ir-lsp.tree')

---@class ir_lsp.TreeRow
---@field guide string the lines that lead to the block
---@field block ir_lsp.FlowBlock
---@field more? string if it stands for neighbours of the block that are left out

---@class ir_lsp.TreeView
---@field buffer integer
---@field post boolean
---@field source? integer the window that the rows describe
---@field rows ir_lsp.TreeRow[] row N is on line N + 1, below the heading
---@field expanded integer[] the blocks whose neighbours the user has asked for

---@type ir_lsp.TreeView?
local view

---The blocks in preorder, siblings as in the text. What the answer leaves out gets a row of its own.
---@param flow ir_lsp.ControlFlow
---@param post boolean
---@return ir_lsp.TreeRow[]
local function rows_of(flow, post)
  local roots, children = {}, {} ---@type ir_lsp.FlowBlock[], table<integer, ir_lsp.FlowBlock[]>
  table.sort(flow.blocks, function(a, b)
    return a.index < b.index
  end)
  for _, block in ipairs(flow.blocks) do
    children[block.index] = {}
  end
  for _, block in ipairs(flow.blocks) do
    table.insert(children[block[post and 'immediatePostDominator' or 'immediateDominator']] or roots, block)
  end

  local rows = {} ---@type ir_lsp.TreeRow[]
  ---@param block ir_lsp.FlowBlock
  ---@param guide string
  ---@param indent string
  local function add(block, guide, indent)
    table.insert(rows, { guide = guide, block = block })
    local omitted = block[post and 'postDominatorChildren' or 'dominatorChildren'] - #children[block.index]
    for position, child in ipairs(children[block.index]) do
      local last = position == #children[block.index] and omitted == 0
      add(child, indent .. (last and '└ ' or '├ '), indent .. (last and '  ' or '│ '))
    end
    if omitted > 0 then
      table.insert(rows, { guide = indent .. '└ ', block = block, more = ('+ %d more'):format(omitted) })
    end
  end
  for _, root in ipairs(roots) do
    if root[post and 'immediatePostDominator' or 'immediateDominator'] then
      table.insert(rows, { guide = '', block = root, more = '+ more above' })
      add(root, '└ ', '  ')
    else
      add(root, '', '')
    end
  end
  return rows
end

---@param buffer integer
---@param lines string[]
local function set_lines(buffer, lines)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.tbl_map(vim.fn.strtrans, lines))
  vim.bo[buffer].modifiable = false
end

---Scrolls sideways too, since a deep tree is wider than its window.
---@param buffer integer
---@param line integer
---@param guide string
local function reveal(buffer, line, guide)
  local window = vim.fn.bufwinid(buffer)
  if window ~= -1 then
    local leftcol = math.max(0, vim.fn.strdisplaywidth(guide) - GUIDE_COLUMNS)
    vim.api.nvim_win_set_cursor(window, { line, #guide })
    vim.api.nvim_win_call(window, function()
      vim.fn.winrestview({ leftcol = leftcol })
    end)
  end
end

---@param tree ir_lsp.TreeView
---@param flow ir_lsp.ControlFlow
local function decorate(tree, flow)
  local notes = {} ---@type table<integer, string>
  for _, loop in ipairs(flow.loops) do
    notes[loop.header] = '(loop header)'
  end
  vim.api.nvim_buf_set_extmark(tree.buffer, namespace, 0, 0, { line_hl_group = 'Title' })
  for line, row in ipairs(tree.rows) do
    local current = row.block.index == flow.current and not row.more
    local note = row.block.reachable and notes[row.block.index] or not row.block.reachable and '(unreachable)'
    vim.api.nvim_buf_set_extmark(tree.buffer, namespace, line, 0, {
      end_col = #row.guide,
      hl_group = 'Comment',
      line_hl_group = current and 'IrLspCurrentBlock' or nil,
      virt_text = note and not row.more and { { note, row.block.reachable and 'Comment' or 'DiagnosticWarn' } } or nil,
      hl_mode = 'combine',
    })
    if current then
      reveal(tree.buffer, line + 1, row.guide)
    end
  end
end

---@param tree ir_lsp.TreeView
---@param flow ir_lsp.ControlFlow?
local function render(tree, flow)
  tree.rows = flow and rows_of(flow, tree.post) or {}
  if not flow then
    set_lines(tree.buffer, { 'Put the cursor in a function.' })
    return
  end
  local lines = { (tree.post and 'Post-dominators of ' or 'Dominators of ') .. flow['function'] }
  for _, row in ipairs(tree.rows) do
    table.insert(lines, row.guide .. (row.more or row.block.name))
  end
  if flow.truncated then
    table.insert(lines, ('(the %d nearest of %d blocks)'):format(#flow.blocks, flow.blockCount))
  end
  set_lines(tree.buffer, lines)
  decorate(tree, flow)
end

---@param post? boolean
---@param expanded integer[]
---@param on_answer fun(flow: ir_lsp.ControlFlow?, window: integer)
local function request(post, expanded, on_answer)
  local graph = post and 'post-dominators' or 'dominators'
  server.request('ir/controlFlow', { graph = graph, limit = BLOCK_LIMIT, expand = expanded }, on_answer)
end

local function refresh()
  request(view and view.post, {}, function(flow, window)
    if view then
      view.source, view.expanded = window, {}
      render(view, flow)
    end
  end)
end

---The cursor stays on its line, which then has the first of the new blocks.
---@param tree ir_lsp.TreeView
---@param block ir_lsp.FlowBlock
local function expand(tree, block)
  local window, position = vim.api.nvim_get_current_win(), vim.fn.winsaveview()
  table.insert(tree.expanded, block.index)
  vim.api.nvim_win_call(tree.source, function()
    request(tree.post, vim.list_slice(tree.expanded, math.max(1, #tree.expanded - MOST_EXPANDED + 1)), function(flow)
      if view == tree and vim.api.nvim_win_is_valid(window) then
        render(tree, flow)
        vim.api.nvim_win_call(window, function()
          vim.fn.winrestview(position)
        end)
      end
    end)
  end)
end

local function jump()
  local row = view and view.rows[vim.fn.line('.') - 1]
  if not (view and row and vim.api.nvim_win_is_valid(view.source)) then
    return
  end
  if row.more then
    expand(view, row.block)
  else
    server.jump(view.source, row.block)
  end
end

---@return integer buffer
local function create_window()
  local buffer = vim.api.nvim_create_buf(false, true)
  local window = vim.api.nvim_open_win(buffer, false, { split = 'right', width = WIDTH, style = 'minimal' })
  vim.api.nvim_buf_set_name(buffer, 'ir-lsp://tree')
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].filetype = 'ir-lsp-tree'
  vim.wo[window][0].wrap = false
  vim.wo[window][0].winfixwidth = true
  vim.wo[window][0].statusline = ' <CR> go to block   q close'
  vim.keymap.set('n', '<CR>', jump, { buffer = buffer, desc = 'Go to this block' })
  vim.keymap.set('n', 'q', '<C-w>q', { buffer = buffer, desc = 'Close the tree' })

  local group = vim.api.nvim_create_augroup('ir-lsp.tree', {})
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'TextChanged', 'InsertLeave' }, {
    group = group,
    callback = function(event)
      if vim.fn.bufwinid(buffer) ~= -1 and server.client(event.buf) then
        refresh()
      end
    end,
  })
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = buffer,
    callback = function()
      view = nil
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
  return buffer
end

---@param post? boolean show post-dominators
function M.open(post)
  request(post, {}, function(flow, window)
    if view and vim.fn.bufwinid(view.buffer) == -1 then
      vim.api.nvim_buf_delete(view.buffer, {}) -- it is on another tab page
    end
    view = { buffer = view and view.buffer or create_window(), post = post == true, source = window, rows = {}, expanded = {} }
    render(view, flow)
  end)
end

return M
