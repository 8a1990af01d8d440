-- Typing with Neovim's default settings, and buffers without a name.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local lua, type_keys, expect, expect_text = support.lua, support.type_keys, support.expect, support.expect_text
local start, open, point_at, test = support.start, support.open, support.point_at, support.test

local ATTACHED = '#vim.lsp.get_clients({ bufnr = 0, name = "ir_lsp" })'

local function new_buffer(filetype)
  type_keys((':enew | set filetype=%s<CR>'):format(filetype))
  expect('vim.bo.filetype', filetype)
  expect(ATTACHED, 1)
end

local FUNCTIONS = {
  mlir = [[
func.func @sum(%n: index, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %r = scf.if %c -> (i32) {
    // a comment with a {
    scf.yield %zero : i32
  } else {
    scf.yield %zero : i32
  }
  cf.br ^exit(%r : i32)
^exit(%x: i32):
  return %x : i32
}]],
  llvm = [[
define i32 @pick(i32 %a) {
entry:
  switch i32 %a, label %exit [
    i32 0, label %zero
  ]
zero:
  br label %exit
exit:
  ret i32 %a
}]],
  ['cinderx-hir'] = [[
fun f {
  bb 0 {
    v0:CInt32 = LoadArg<0; "a", CInt32>
    Return<CInt32> v0
  }
}]],
  ['slang-ir'] = 'func %f : Func(Int)\n{\nblock %entry:\n\tunconditionalBranch(%exit)\nblock %exit:\n\treturn_val(0 : Int)\n}',
}

for filetype, text in vim.spairs(FUNCTIONS) do
  test(filetype .. ': a function that is typed without indentation gets it', function()
    start()
    new_buffer(filetype)
    type_keys('i' .. text:gsub('<', '<lt>'):gsub('\n%s*', '<CR>') .. '<Esc>')
    expect('window_text(1)', text)
    type_keys(':%left<CR>gg=GGo?<Esc>')
    expect('window_text(1)', text .. '\n?')
    type_keys('dd')
    expect('problems()', {})
  end)
end

test('a snippet is gone through with Tab', function()
  open('loop.ll')
  type_keys(':lua vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)<CR>')
  type_keys('11Go%twice = mu<C-x><C-o>')
  expect('vim.fn.pumvisible() == 1 or vim.fn.getline("."):match("mul$") ~= nil', true)
  type_keys('<C-y>')
  expect('vim.snippet.active()', true)
  for _, keys in ipairs({ 'i32<Tab>', '%i<Tab>', '2<Tab>' }) do
    expect('vim.fn.mode()', 's')
    type_keys(keys)
    expect_text('vim.fn.getline(".")', keys:match('[^<]*'))
  end
  expect('vim.snippet.active()', false)
  type_keys(' ; done<Esc>')
  expect('vim.fn.getline(".")', '  %twice = mul i32 %i, 2 ; done')
end)

test('a name is one word', function()
  start()
  for filetype, names in vim.spairs({
    mlir = { '%c-1_i32', '^bb.1', '@f', 'arith.addi', '!toy.s', '#map' },
    llvm = { '%if.end', '@llvm.abs', '!12', '#0' },
    spvasm = { '%a_b' },
    ['slang-ir'] = { '%a' },
  }) do
    new_buffer(filetype)
    lua('vim.fn.setline(1, ...)', '(' .. table.concat(names, ', ') .. ')')
    for _, name in ipairs(names) do
      point_at(1, name)
      type_keys('yiw')
      expect('vim.fn.getreg()', name)
    end
  end
end)

test('angle brackets pair up, but not with an arrow', function()
  start()
  for filetype, line in vim.spairs({ mlir = 'affine_set<(d0) -> (d0 >= 0)>', llvm = 'alloca <4 x i32>' }) do
    new_buffer(filetype)
    lua('vim.fn.setline(1, ...)', line)
    type_keys('0f<lt>%')
    expect('vim.fn.col(".")', #line)
  end
end)

test('each buffer without a name is a document of its own', function()
  start()
  new_buffer('llvm')
  type_keys('idefine i32 @f(i32 %a) {<CR>ret i32 %b<CR>}<Esc>')
  expect('problems()', { 2 })
  new_buffer('llvm')
  type_keys('idefine i32 @f(i32 %b) {<CR>%c = add i32 %b, 1<CR>ret i32 %a<CR>}<Esc>')
  expect('problems()', { 3 })
  type_keys('<C-^>')
  expect('problems()', { 2 })
  type_keys('2G$ra')
  expect('problems()', {})
  type_keys('<C-]>')
  expect('vim.fn.line(".")', 1)
end)

test('such a buffer takes the name of the file that it is written to', function()
  start()
  new_buffer('llvm')
  type_keys('idefine i32 @f(i32 %a) {<CR>ret i32 %a<CR>}<Esc>:write<CR>')
  expect_text('messages()', 'No file name')
  local file = lua('return vim.fn.tempname()') .. '.ll'
  type_keys((':write %s<CR>'):format(file))
  expect('{ vim.api.nvim_buf_get_name(0), vim.bo.modified }', { file, false })
  type_keys('2G$rb:write<CR>')
  expect('problems()', { 2 })
  expect(('vim.fn.readfile(%q)[2]'):format(file), '  ret i32 %b')
end)

support.run()
