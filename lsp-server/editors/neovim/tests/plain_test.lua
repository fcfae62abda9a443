-- Neovim's own LSP client, set up as in docs/editors.md, without the plugin.
local t = dofile(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/harness.lua')

vim.lsp.config('coedpilot', { cmd = t.server_command, filetypes = { 'python' }, root_markers = { '.git' } })
vim.lsp.enable('coedpilot')

---@diagnostic disable-next-line: duplicate-set-field
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end

t.test('a rename is flagged in an unopened file, and a code action fixes it', function()
  t.open('catalog.py')
  t.wait_for('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  t.rename_the_function()
  t.wait_for_flag('loans.py:5')

  t.open('loans.py')
  t.wait_for('the buffer to be attached', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  t.press('5Ggra')
  t.wait_for('the fix', function()
    return vim.bo.modified
  end)
  t.equal(t.renamed(t.read('loans.py')), t.text())
end)

t.run()
