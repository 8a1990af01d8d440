-- The way from IR to its source and back, and the highlights that follow the cursor while both are visible.
local server = require('ir-lsp.server')

local M = {}

---@class ir_lsp.SourceMatch
---@field range lsp.Range
---@field path string
---@field uri string|vim.NIL
---@field line integer
---@field column integer
---@field depth integer

---@class ir_lsp.Place
---@field buffer integer
---@field line integer from 0
---@field column integer
---@field label string

-- Operations with no more lines between them than this, such as debug lines, count as one place.
local GAP = 4

local namespace = vim.api.nvim_create_namespace('ir-lsp.source')

---Inside a coroutine, waits for the answer about an IR buffer. A failure counts as no match.
---@param buffer integer
---@param params table
---@return ir_lsp.SourceMatch[]
local function ask(buffer, params)
  local client, thread = server.client(buffer), coroutine.running()
  params.textDocument = vim.lsp.util.make_text_document_params(buffer)
  ---@diagnostic disable-next-line: param-type-mismatch (the annotation lists only standard methods)
  local sent = client and client:request('ir/sourceMap', params, function(_, matches)
    assert(coroutine.resume(thread, matches))
  end, buffer)
  return sent and coroutine.yield() or {}
end

---@return ir_lsp.SourceMatch[]
local function sources_at_cursor()
  local client = server.client(0)
  return client and ask(0, vim.lsp.util.make_position_params(0, client.offset_encoding)) or {}
end

---@param ir integer
---@param source integer
---@param line integer
---@return ir_lsp.SourceMatch[]
local function ir_from(ir, source, line)
  return ask(ir, { source = { uri = vim.uri_from_bufnr(source), line = line } })
end

---@param action fun()
local function run(action)
  assert(coroutine.resume(coroutine.create(action)))
end

---Goes to the window that has the buffer, or else to a new one beside this one.
---@param place ir_lsp.Place?
local function show(place)
  if not place then
    return
  end
  local window = vim.fn.bufwinid(place.buffer)
  if window == -1 then
    vim.bo[place.buffer].buflisted = true
    window = vim.api.nvim_open_win(place.buffer, false, { vertical = true })
  end
  vim.api.nvim_set_current_win(window)
  vim.cmd("normal! m'")
  vim.fn.cursor(place.line + 1, place.column + 1)
  vim.cmd('normal! zv')
end

---Asks only if there is a choice.
---@param places ir_lsp.Place[]
---@param prompt string
local function choose(places, prompt)
  if #places <= 1 then
    show(places[1])
    return
  end
  vim.schedule(function()
    vim.ui.select(places, {
      prompt = prompt,
      format_item = function(place)
        return place.label
      end,
    }, show)
  end)
end

---@param buffer integer
---@param line integer
---@return string
local function place_name(buffer, line)
  return ('%s:%d'):format(vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.'), line + 1)
end

function M.go_to_source()
  run(function()
    local matches, places = sources_at_cursor(), {}
    for _, match in ipairs(matches) do
      if type(match.uri) == 'string' then
        local buffer = vim.uri_to_bufnr(match.uri --[[@as string]])
        local label = place_name(buffer, match.line) .. (match.depth > 0 and ' (inlined here)' or '')
        table.insert(places, { buffer = buffer, line = match.line, column = match.column, label = label })
      end
    end
    if #matches == 0 then
      server.inform('the IR names no place in a source file here. Compile with debug information')
    elseif #places == 0 then
      server.inform(matches[1].path .. ' was not found. The setting sourcePaths says where it is here')
    end
    choose(places, 'Go to source')
  end)
end

function M.go_to_ir()
  run(function()
    local source, line, places = vim.api.nvim_get_current_buf(), vim.fn.line('.') - 1, {}
    local buffers = vim.tbl_filter(server.client, vim.api.nvim_list_bufs())
    for _, buffer in ipairs(buffers) do
      local last = -math.huge
      for _, match in ipairs(ir_from(buffer, source, line)) do
        local start = match.range.start
        if start.line - last > GAP then
          local text = vim.api.nvim_buf_get_lines(buffer, start.line, start.line + 1, false)[1] or ''
          local label = place_name(buffer, start.line) .. ': ' .. vim.fn.strcharpart(vim.trim(text), 0, 100)
          table.insert(places, { buffer = buffer, line = start.line, column = start.character, label = label })
        end
        last = match.range['end'].line
      end
    end
    if #places == 0 then
      server.inform(#buffers == 0 and 'open the IR of this file first' or 'none of the open IR came from this line')
    end
    choose(places, 'Go to IR')
  end)
end

---@return integer[] ir
---@return integer[] sources
local function visible_buffers()
  local ir, sources = {}, {}
  for _, buffer in ipairs(vim.fn.tabpagebuflist()) do
    local list = server.client(buffer) and ir or vim.bo[buffer].buftype == '' and sources or {}
    if not vim.list_contains(list, buffer) then
      table.insert(list, buffer)
    end
  end
  return ir, sources
end

---The lines of visible sources that the cursor stands for, the innermost first.
---@param sources integer[]
---@return { buffer: integer, line: integer }[]
local function source_lines(sources)
  local current = vim.api.nvim_get_current_buf()
  if vim.list_contains(sources, current) then
    return { { buffer = current, line = vim.fn.line('.') - 1 } }
  end
  local places = {}
  for _, match in ipairs(sources_at_cursor()) do
    for _, buffer in ipairs(type(match.uri) == 'string' and sources or {}) do
      local path = vim.uri_to_fname(match.uri --[[@as string]])
      if vim.api.nvim_buf_is_valid(buffer) and vim.fn.resolve(vim.api.nvim_buf_get_name(buffer)) == vim.fn.resolve(path) then
        table.insert(places, { buffer = buffer, line = match.line })
      end
    end
  end
  return places
end

---@return table<integer, [integer, integer][]> lines by buffer: the first, and the one after the last
local function lines_to_highlight()
  local ir, sources = visible_buffers()
  local places = #ir > 0 and #sources > 0 and vim.g.ir_lsp_highlight_source ~= false and source_lines(sources) or {}
  local lines = {}
  for _, buffer in ipairs(places[1] and ir or {}) do
    for _, match in ipairs(ir_from(buffer, places[1].buffer, places[1].line)) do
      lines[buffer] = lines[buffer] or {}
      table.insert(lines[buffer], { match.range.start.line, server.end_line(match.range) })
    end
  end
  for _, place in ipairs(next(lines) and places or {}) do
    lines[place.buffer] = lines[place.buffer] or {}
    table.insert(lines[place.buffer], { place.line, place.line + 1 })
  end
  return lines
end

---Scrolls another window to its first highlight, unless one is in sight.
---@param buffer integer
---@param spans [integer, integer][]
local function reveal(buffer, spans)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 or buffer == vim.api.nvim_get_current_buf() then
    return
  end
  local top, bottom = vim.fn.line('w0', window), vim.fn.line('w$', window)
  for _, span in ipairs(spans) do
    if span[2] >= top and span[1] < bottom then
      return
    end
  end
  vim.api.nvim_win_call(window, function()
    vim.fn.cursor(spans[1][1] + 1, 1)
    vim.cmd('normal! zz')
  end)
end

---@type integer[]
local highlighted = {}
-- Counts the moves of the cursor, so that a late answer is dropped.
local moves = 0

function M.follow_cursor()
  moves = moves + 1
  local move = moves
  run(function()
    local lines = lines_to_highlight()
    if move ~= moves then
      return
    end
    for _, buffer in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_valid, highlighted)) do
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
    highlighted = vim.tbl_filter(vim.api.nvim_buf_is_valid, vim.tbl_keys(lines))
    for _, buffer in ipairs(highlighted) do
      for _, span in ipairs(lines[buffer]) do
        local mark = { end_row = span[2], hl_group = 'IrLspSourceMatch', hl_eol = true, priority = 1, strict = false }
        vim.api.nvim_buf_set_extmark(buffer, namespace, span[1], 0, mark)
      end
      reveal(buffer, lines[buffer])
    end
  end)
end

return M
