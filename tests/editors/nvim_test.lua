-- Types into a headless Neovim, as `nvim -l nvim_test.lua [FILTER]`. That Neovim finds the plugin,
-- its parsers and the server through the environment alone: see scripts/test-editors.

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

local function start(...)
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

local tests = {}
local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

-- Every fixture is one loop. `head`, `body` and `done` are the first lines of its blocks; `value`
-- is defined on line `defined` and used on line `used`, in the last block.
local LANGUAGES = {
  { file = 'loop.mlir', filetype = 'mlir', head = 5, body = 8, done = 11, value = '%i', defined = 5, used = 12, label = '^done', dominator = '^head' },
  { file = 'loop.ll', filetype = 'llvm', head = 4, body = 8, done = 11, value = '%i', defined = 5, used = 12, label = 'done', dominator = '%head' },
  { file = 'loop.spvasm', filetype = 'spvasm', head = 13, body = 18, done = 21, value = '%i', defined = 14, used = 22, label = '%done', dominator = '%head' },
  { file = 'loop.hir', filetype = 'cinderx-hir', head = 9, body = 15, done = 20, value = 'v3', defined = 10, used = 21, label = '3', dominator = '1' },
  { file = 'loop.slangir', filetype = 'slang-ir', head = 8, body = 13, done = 17, value = '%i', defined = 9, used = 18, label = '%done', dominator = '%head' },
}

-- Puts the cursor on the last character of `text` in a line.
local function point_at(line, text)
  local _, last = lua('return vim.fn.getline(...)', line):find(text, 1, true)
  lua('vim.fn.cursor(...)', line, assert(last))
end

for _, language in ipairs(LANGUAGES) do
  test(language.filetype .. ': an error comes and goes, then definition and hover', function()
    open(language.file)
    expect('vim.bo.filetype', language.filetype)
    point_at(language.used, language.value)
    type_keys('a9')
    expect('problems()', { language.used })
    type_keys('<BS><Esc>')
    expect('problems()', {})
    type_keys('<C-]>')
    expect('vim.fn.line(".")', language.defined)
    point_at(language.done, language.label)
    type_keys('K')
    expect_text('popup()', ('Immediate dominator: `%s`'):format(language.dominator))
    expect('popup():match("file:")', vim.NIL)
  end)

  test(language.filetype .. ': jumps along the dominator trees', function()
    open(language.file)
    type_keys(language.body + 1 .. 'G:IrDominator<CR>')
    expect('vim.fn.line(".")', language.head)
    type_keys(':IrPostDominator<CR>')
    expect('vim.fn.line(".")', language.done)
    type_keys(':IrPostDominator<CR>')
    expect_text('messages()', 'no block post-dominates')
    type_keys('<C-o>')
    expect('vim.fn.line(".")', language.head)
  end)

  test(language.filetype .. ': highlighting and folds', function()
    open(language.file)
    expect('vim.treesitter.get_parser():parse()[1]:root():has_error()', false)
    point_at(language.used, language.value)
    expect_text('vim.treesitter.get_captures_at_cursor()[1]', 'variable')
    for _, query in ipairs({ 'indents', 'locals' }) do
      expect(('vim.treesitter.query.get(vim.treesitter.get_parser():lang(), %q) ~= nil'):format(query), true)
    end
    expect(('vim.fn.foldlevel(%d) > 0'):format(language.used), true)
    expect(('vim.fn.foldclosed(%d)'):format(language.used), -1)
  end)
end

test('shading lasts until an edit or a bang', function()
  open('loop.mlir')
  type_keys('6G:IrShade<CR>')
  expect('shaded()', { { 5, 7 }, { 8, 10 }, { 11, 12 } })
  type_keys(':IrShade!<CR>')
  expect('shaded()', {})
  type_keys('9G:IrShade<CR>')
  expect('shaded()', { { 8, 10 } })
  type_keys('A <Esc>')
  expect('shaded()', {})
end)

test('the tree follows edits, and Enter goes to a block', function()
  open('loop.mlir')
  type_keys('6G:IrDominatorTree<CR>')
  expect_text('tree()', 'Dominators of @count\nentry\n└ ^head\n  ├ ')
  type_keys(':%s/\\^body/^step/<CR>')
  expect_text('tree()', '^step')
  type_keys(':IrDominatorTree!<CR>')
  expect_text('tree()', 'Post-dominators of @count\n^done\n')
  type_keys('<C-w>l/head<CR><CR>')
  expect('{ vim.bo.filetype, vim.fn.line(".") }', { 'mlir', 5 })
  type_keys('<C-w>lq')
  expect('tree()', vim.NIL)
  type_keys('j:IrDominatorTree<CR>')
  expect_text('tree()', 'Dominators of @count')
  expect('vim.v.errmsg', '')
end)

test('the tree of a huge function keeps the block of the cursor in sight', function()
  open('loop.ll')
  local lines = { 'define void @chain() {' }
  for block = 0, 1999 do
    vim.list_extend(lines, { ('b%d:'):format(block), ('  br label %%b%d'):format(block + 1) })
  end
  lua('vim.api.nvim_buf_set_lines(0, 0, -1, false, ...)', vim.list_extend(lines, { 'b2000:', '  ret void', '}' }))
  type_keys('2002G:IrDominatorTree<CR>')
  expect_text('tree()', '(the 500 nearest of 2001 blocks)')
  expect_text('screen()', '└ %b1000 ')
end)

test('a snapshot is diffed against the one before', function()
  open('passes.mlir')
  type_keys('2G:IrDiffSnapshot<CR>')
  expect_text('messages()', 'no earlier snapshot')
  type_keys('/After CSE<CR>:IrDiffSnapshot<CR>')
  expect_text('window_text(2)', 'arith.addi %0, %0')
  expect_text('window_text(1)', 'arith.addi %0, %1')
  local header = 'func.func @twice(%arg0: i32) -> i32 {'
  expect([[{ window_text(1):match('[^\n]*'), window_text(2):match('[^\n]*') }]], { header, header })
  expect('{ vim.wo.diff, vim.bo.filetype, vim.fn.tabpagenr() }', { true, 'mlir', 2 })
end)

test('file types', function()
  start()
  local function detected(name, ...)
    lua('vim.cmd("enew!"); vim.api.nvim_buf_set_lines(0, 0, -1, false, ...)', { ... })
    return ('(vim.filetype.match({ buf = vim.fn.bufnr(), filename = %q }))'):format(name)
  end
  expect(detected('a.ttir', ''), 'mlir')
  expect(detected('a.ttgir', ''), 'mlir')
  expect(detected('A.MLIR', ''), 'mlir')
  expect(detected('a.ll', ''), 'llvm')
  expect(detected('a.ll', '%pair = type { i8, i8 }'), 'llvm')
  expect(detected('a.ll', '/* A scanner. */', '%option noyywrap', '%%'), 'lex')
end)

test('another parser for the file type is left alone', function()
  local own = 'lua vim.treesitter.language.register("c", "llvm")'
  start('--cmd', own, 'loop.ll')
  expect('{ vim.bo.filetype, vim.treesitter.get_parser():lang(), vim.wo.foldmethod }', { 'llvm', 'c', 'manual' })
  vim.fn.jobstop(channel)
  start('--cmd', own, '--cmd', 'let g:ir_lsp_prefer_own_parsers = v:true', 'loop.ll')
  expect('vim.treesitter.get_parser():lang()', 'irlsp_llvm')
end)

test('health and help', function()
  start()
  type_keys(':checkhealth ir-lsp<CR>')
  expect_text('window_text(1)', 'OK ir-lsp ')
  expect_text('window_text(1)', 'OK spvasm: irlsp_spirv')
  expect('window_text(1):match("ERROR.*") or window_text(1):match("WARNING.*")', vim.NIL)
  type_keys(':help :IrShade<CR>')
  expect_text('vim.fn.getline(".")', '*:IrShade*')
end)

test('a missing server is explained', function()
  start('--cmd', 'lua vim.lsp.config("ir_lsp", { cmd = { "no-such-ir-lsp" } })')
  type_keys(':edit loop.mlir<CR>')
  expect_text('messages()', 'no-such-ir-lsp was not found')
  type_keys(':checkhealth ir-lsp<CR>')
  expect_text('window_text(1)', 'Install it')
end)

local ran, failed = 0, 0
for _, case in ipairs(tests) do
  if case.name:find(arg[1] or '', 1, true) then
    local passed, problem = pcall(case.body)
    vim.fn.jobstop(channel)
    io.write(passed and 'ok    ' or 'FAIL  ', case.name, passed and '' or '\n  ' .. problem, '\n')
    ran, failed = ran + 1, failed + (passed and 0 or 1)
  end
end
os.exit(ran > 0 and failed == 0 and 0 or 1)
