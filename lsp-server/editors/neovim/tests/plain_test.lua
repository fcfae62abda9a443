-- Neovim's own LSP client, set up as in docs/editors.md, without the plugin.
local t = dofile(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/harness.lua')

vim.lsp.config('coedpilot', { cmd = t.server_command, filetypes = { 'python' }, root_markers = { '.git' } })
vim.lsp.enable('coedpilot')

---@diagnostic disable-next-line: duplicate-set-field
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end

local function open_with_server(path)
  t.open(path)
  t.wait_for('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

t.test('a rename is flagged once in an open file and in a closed one, and a code action fixes it', function()
  open_with_server('web pages/reviews.py')
  open_with_server('catalog.py')
  t.rename_the_function()
  t.wait_for_flag('web pages/reviews.py:7')
  t.wait_for_flag('loans.py:5')

  open_with_server('loans.py')
  t.equal({ 'loans.py:5', 'web pages/reviews.py:7' }, t.flags())
  t.press('5Ggra')
  t.wait_for('the fix', function()
    return vim.bo.modified
  end)
  t.equal(t.renamed(t.read('loans.py')), t.text())
  t.wait_for('the flag to go', function()
    return vim.deep_equal({ 'web pages/reviews.py:7' }, t.flags())
  end)
end)

t.run()
