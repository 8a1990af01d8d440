-- Formatting in Neovim.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))

for _, file in ipairs({ 'loop.mlir', 'loop.ll', 'loop.hir', 'loop.slangir' }) do
  support.test(file .. ': formatting gives the indentation back', function()
    support.open(file)
    local printed = support.lua('return window_text(1)')
    support.type_keys(':%left<CR>')
    support.expect('window_text(1):find("\\n[ \\t]") == nil', true)
    support.type_keys(':lua vim.lsp.buf.format({ timeout_ms = 60000 })<CR>')
    support.expect('window_text(1)', printed)
  end)
end

support.test('gq formats a range', function()
  support.open('loop.spvasm')
  support.type_keys('ggVjgq')
  support.expect('vim.fn.indent(2)', 15)
  support.expect('vim.fn.indent(3)', 0)
end)

support.run()
