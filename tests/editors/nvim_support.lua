-- What the Neovim tests share. A test file runs as `nvim -l FILE [FILTER]`, and types into a second,
-- headless Neovim. That one finds the plugin, its parsers and the server through the environment
-- alone: see scripts/test-editors.

local TIMEOUT_MS = 60000
local fixtures = vim.fs.joinpath(vim.fs.dirname(vim.fs.abspath(arg[0])), 'fixtures')
local channel

local function lua(code, ...)
  return vim.rpcrequest(channel, 'nvim_exec_lua', code, { ... })
end

local function type_keys(keys)
  vim.rpcrequest(channel, 'nvim_input', keys)
end

-- Waits until a Lua expression has the wanted value, or holds the wanted text.
local function await(expression, accepts, wanted)
  local value
  local function arrived()
    local mode = vim.rpcrequest(channel, 'nvim_get_mode')
    if mode.blocking then
      type_keys(mode.mode == 'r' and '<CR>' or '')
      return false
    end
    value = lua('return ' .. expression)
    return accepts(value)
  end
  local deadline = vim.uv.now() + TIMEOUT_MS
  while not arrived() do
    assert(vim.uv.now() < deadline, ('%s\n  is %s\n  wanted %s'):format(expression, vim.inspect(value), vim.inspect(wanted)))
    vim.wait(20)
  end
end

local function expect(expression, wanted)
  await(expression, function(value)
    return vim.deep_equal(value, wanted)
  end, wanted)
end

local function expect_text(expression, wanted)
  await(expression, function(value)
    return type(value) == 'string' and value:find(wanted, 1, true) ~= nil
  end, wanted)
end

local function stop()
  if channel then
    vim.fn.jobstop(channel)
  end
  channel = nil
end

-- Starts a Neovim in the folder of fixtures, with these arguments, in place of the one before.
local function start(...)
  stop()
  local command = { vim.v.progpath, '--embed', '--headless', '-n', '-i', 'NONE', ... }
  channel = vim.fn.jobstart(command, { rpc = true, cwd = fixtures })
  lua([[
    function _G.text_of(matches)
      for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
        local buffer = vim.api.nvim_win_get_buf(window)
        if matches(window, buffer) then
          return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
        end
      end
    end
    function _G.popup() return text_of(function(window) return vim.fn.win_gettype(window) == 'popup' end) end
    function _G.tree() return text_of(function(_, buffer) return vim.bo[buffer].filetype == 'ir-lsp-tree' end) end
    function _G.window_text(number) return text_of(function(window) return window == vim.fn.win_getid(number) end) end
    function _G.screen()
      vim.cmd.redraw()
      local cells = {}
      for row = 1, vim.o.lines do
        for column = 1, vim.o.columns do table.insert(cells, vim.fn.screenstring(row, column)) end
      end
      return table.concat(cells)
    end
    function _G.messages() return vim.fn.execute('messages') end
    function _G.problems()
      return vim.tbl_map(function(d) return d.lnum + 1 end, vim.diagnostic.get(0, { severity = { min = 'WARN' } }))
    end
    function _G.shaded()
      local marks = vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('ir-lsp.shade'), 0, -1, { details = true })
      return vim.tbl_map(function(mark) return { mark[2] + 1, mark[4].end_row } end, marks)
    end
  ]])
end

local function open(file)
  start(file)
  expect('#vim.lsp.get_clients({ bufnr = 0, name = "ir_lsp" })', 1)
end

-- Puts the cursor on the last character of `text` in a line.
local function point_at(line, text)
  local _, last = lua('return vim.fn.getline(...)', line):find(text, 1, true)
  lua('vim.fn.cursor(...)', line, assert(last))
end

local tests = {}
local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

-- Runs the tests whose name holds the filter, and exits.
local function run()
  local ran, failed = 0, 0
  for _, case in ipairs(tests) do
    if case.name:find(arg[1] or '', 1, true) then
      local passed, problem = pcall(case.body)
      stop()
      io.write(passed and 'ok    ' or 'FAIL  ', case.name, passed and '' or '\n  ' .. problem, '\n')
      ran, failed = ran + 1, failed + (passed and 0 or 1)
    end
  end
  os.exit(ran > 0 and failed == 0 and 0 or 1)
end

return {
  fixtures = fixtures,
  lua = lua,
  type_keys = type_keys,
  await = await,
  expect = expect,
  expect_text = expect_text,
  start = start,
  open = open,
  point_at = point_at,
  test = test,
  run = run,
}
