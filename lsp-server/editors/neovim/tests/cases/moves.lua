-- A file that is moved in Neovim breaks its imports as an edit does.
local fixture = require('fixture')
local t = require('harness')

local function add_stock()
  fixture.add_file('stock.py', 'def count(items):\n    return len(items)\n')
  fixture.add_file('shop.py', 'from stock import count\n\ncount([])\n')
  fixture.remove_afterwards('store.py')
end

t.test('the imports of an open file and of a folder that are renamed are flagged', function()
  add_stock()
  fixture.add_file('lib/price.ts', 'export const price = 1;\n')
  fixture.add_file('till.ts', "import { price } from './lib/price';\n\nconsole.log(price);\n")
  fixture.remove_afterwards('money/price.ts')
  t.open('stock.py')

  vim.lsp.util.rename('stock.py', 'store.py')
  t.wait_for_flag('shop.py:1')
  vim.lsp.util.rename('lib', 'money')
  t.wait_for_flag('till.ts:1')

  t.equal(2, #fixture.sent_params('workspace/didRenameFiles'))
  t.open('shop.py')
  fixture.accept()
  t.equal('from store import count', vim.fn.getline(1))
end)

t.test(':saveas is a move once the old file is gone', function()
  add_stock()
  t.open('stock.py')

  t.press(':silent saveas store.py<CR>')
  fixture.predict()
  t.equal({}, t.flags())
  t.press(':call delete(@#)<CR>')

  t.wait_for_flag('shop.py:1')
end)
