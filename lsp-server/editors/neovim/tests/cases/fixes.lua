-- Previewing and accepting a fix.
local fixture = require('fixture')
local t = require('harness')

t.test('the preview marks the words that differ, and goes round the fixes', function()
  fixture.go_to_flag('loans.py', 5)
  t.press('V:Coedpilot preview<CR>')
  t.wait_for('the preview', fixture.preview_buffer)
  local first = fixture.preview_lines()
  t.equal({ '-    book = catalog.fetch_book(isbn)', '+    book = catalog.load_book(isbn)' }, { unpack(first, 2) })
  local marked = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(assert(fixture.preview_buffer()), -1, 0, -1, { details = true })) do
    if mark[4].hl_group == 'DiffText' then
      table.insert(marked, first[mark[2] + 1]:sub(mark[3] + 1, mark[4].end_col))
    end
  end
  t.equal({ 'fetch_book', 'load_book' }, marked)

  -- The gate leaves a renamed use hardly any other text, so the choice is at a line that the model is free to change.
  t.press('<Esc>')
  t.wait_for('the preview to close', function()
    return not fixture.preview_buffer()
  end)
  t.press('6GV:Coedpilot preview<CR>')
  t.wait_for('the next preview', fixture.preview_buffer)
  first = fixture.preview_lines()
  local count = assert(tonumber(first[1]:match('^1/(%d)')))
  assert(count > 1, 'the model should offer several fixes here')
  for _ = 1, count do
    fixture.command('preview')
  end
  t.equal(first, fixture.preview_lines())
  fixture.command('preview')
  local second = fixture.preview_lines()
  t.contains(second[1], '2/')
  fixture.accept()
  local last = second[#second]
  t.equal(last:sub(1, 1) == '+', t.text():find(last:sub(2) .. '\n', 1, true) ~= nil)
end)

t.test('the preview closes on typing, moving away, Esc and a loss of focus', function()
  fixture.go_to_flag('loans.py', 5)
  for _, keys in ipairs({ '<Esc>', 'j', ':doautocmd FocusLost<CR>', ':edit catalog.py<CR>', 'A ' }) do
    t.open('loans.py')
    t.press('5G')
    fixture.preview()
    t.press(keys)
    t.wait_for('the preview to close after ' .. keys, function()
      return not fixture.preview_buffer()
    end)
  end
end)

t.test('an accept is one undo step, apart from what is typed before and after', function()
  fixture.go_to_flag('loans.py', 5)
  t.press('GA # before')
  t.press('<Cmd>call cursor(5, 1)<CR>')
  local typed = t.text()
  fixture.accept()
  t.press('  <Esc>')
  t.press('u')
  t.equal(t.renamed(typed), t.text())
  t.press('u')
  t.equal(typed, t.text())
  t.press('u')
  t.equal(fixture.LOANS, t.text())
end)

t.test('an accept is refused if the buffer changed while it was on its way', function()
  fixture.go_to_flag('loans.py', 5)
  fixture.while_server_hangs(function()
    fixture.command('accept')
    t.press('O# new<Esc>')
  end)
  fixture.wait_for_message('not applied, as the buffer has changed')
  fixture.predict()
  t.equal(fixture.LOANS:gsub('    book = ', '    # new\n%0'), t.text())
end)

t.test('an accept on a line without a flag only shows the guess', function()
  fixture.go_to_flag('loans.py', 5)
  t.press('6G')
  fixture.command('accept')
  t.wait_for('an answer', function()
    return fixture.preview_buffer() or #fixture.messages > 0
  end)
  t.equal(fixture.LOANS, t.text())
end)

for name, content in pairs({
  ['CRLF'] = fixture.LOANS:gsub('\n', '\r\n'),
  ['mixed line ends'] = fixture.LOANS:gsub('%(isbn%)\n', '(isbn)\r\n'),
  ['no final newline'] = fixture.LOANS:gsub('\n    return.*', ''),
  ['Latin-1'] = fixture.LOANS:gsub('%(isbn%)\n', '(isbn)  # r\233serv\233\n'),
  ['a byte order mark'] = '\239\187\191' .. fixture.LOANS,
  ['emoji, CJK and % on the last line'] = fixture.LOANS:gsub(
    'book = .*',
    'b["📚本%%s"] = catalog.fetch_book(isbn)  # 🙂'
  ),
}) do
  t.test('an accept changes no other byte of a file with ' .. name, function()
    local path = 'prêts à 100%/' .. name .. '.py'
    fixture.add_file(path, content)
    fixture.go_to_flag(path, 5)
    fixture.preview()
    fixture.accept()
    t.press(':write<CR>')
    t.equal(t.renamed(content), t.read(path))
  end)
end
