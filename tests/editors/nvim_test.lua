-- What every installation of the plugin must do.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local lua, type_keys, expect, expect_text = support.lua, support.type_keys, support.expect, support.expect_text
local start, open, point_at, test = support.start, support.open, support.point_at, support.test

-- Every fixture is one loop. `head`, `body` and `done` are the first lines of its blocks; `value`
-- is defined on line `defined` and used on line `used`, in the last block.
local LANGUAGES = {
  { file = 'loop.mlir', filetype = 'mlir', head = 5, body = 8, done = 11, value = '%i', defined = 5, used = 12, label = '^done', dominator = '^head' },
  { file = 'loop.ll', filetype = 'llvm', head = 4, body = 8, done = 11, value = '%i', defined = 5, used = 12, label = 'done', dominator = '%head' },
  { file = 'loop.spvasm', filetype = 'spvasm', head = 13, body = 18, done = 21, value = '%i', defined = 14, used = 22, label = '%done', dominator = '%head' },
  { file = 'loop.hir', filetype = 'cinderx-hir', head = 9, body = 15, done = 20, value = 'v3', defined = 10, used = 21, label = '3', dominator = '1' },
  { file = 'loop.slangir', filetype = 'slang-ir', head = 8, body = 13, done = 17, value = '%i', defined = 9, used = 18, label = '%done', dominator = '%head' },
}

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
  type_keys('q/After CSE<CR>:IrDiffSnapshot<CR>')
  expect_text('window_text(2)', 'arith.addi %0, %0')
  expect_text('window_text(1)', 'arith.addi %0, %old_1')
  local header = 'func.func @twice(%arg0: i32) -> i32 {'
  expect([[{ window_text(1):match('\n([^\n]*)'), window_text(2):match('\n([^\n]*)') }]], { header, header })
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

support.run()
