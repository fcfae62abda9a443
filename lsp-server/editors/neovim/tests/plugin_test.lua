-- The plugin on the real server. The cases share one server, and those that end it come last.
local tests = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2))
local t = dofile(tests .. '/harness.lua')
local plugin = vim.fs.dirname(tests)
vim.opt.runtimepath:prepend(plugin)
vim.o.fixendofline = false
-- Some syntax scripts set v:errmsg, which the cases check.
vim.cmd.syntax('off')

local function mappings()
  return vim.tbl_map(function(mode)
    return #vim.api.nvim_get_keymap(mode) + #vim.api.nvim_buf_get_keymap(0, mode)
  end, { 'n', 'i', 'v' })
end

local mappings_without_plugin = mappings()
vim.cmd.runtime('plugin/coedpilot.lua')
local coedpilot = require('coedpilot')

local pid_file = vim.fn.tempname()
local server_command = { 'sh', '-c', 'echo $$ >"$0"; exec "$@"', pid_file, unpack(t.server_command) }
coedpilot.setup({ cmd = server_command })

local LOANS = t.read('loans.py')
local project = { ['catalog.py'] = t.read('catalog.py'), ['loans.py'] = LOANS }
local added_files = {}
local messages = {}
local sent = {}

---@diagnostic disable-next-line: duplicate-set-field
vim.notify = function(text)
  table.insert(messages, text)
end

vim.api.nvim_create_autocmd('LspNotify', {
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'coedpilot' then
      table.insert(sent, event.data)
    end
  end,
})

local function sent_params(method)
  return vim
    .iter(sent)
    :map(function(notification)
      return notification.method == method and notification.params or nil
    end)
    :totable()
end

local function server_pid()
  return assert(tonumber(t.read(pid_file)))
end

local function signal_server(signal)
  assert(vim.uv.kill(server_pid(), signal))
end

local function while_server_hangs(body)
  signal_server('sigstop')
  local passed, failure = pcall(function()
    -- The signal takes effect a moment later, and until then the server answers.
    t.wait_for('the server to stop', function()
      return vim.fn.system({ 'ps', '-o', 'state=', '-p', tostring(server_pid()) }):find('T')
    end)
    body()
  end)
  signal_server('sigcont')
  assert(passed, failure)
end

local function command(arguments)
  t.press('<Cmd>Coedpilot ' .. arguments .. '<CR>')
end

local function wait_for_message(part)
  t.wait_for('the message: ' .. part, function()
    return table.concat(messages, '\n'):find(part, 1, true)
  end)
  messages = {}
end

local function predict()
  command('predict')
  wait_for_message('flagged')
end

local function add_file(path, content)
  t.write(path, content)
  table.insert(added_files, path)
end

---@return integer?
local function preview_buffer()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      return vim.api.nvim_win_get_buf(window)
    end
  end
end

local function preview_lines()
  return vim.api.nvim_buf_get_lines(assert(preview_buffer()), 0, -1, true)
end

local function preview()
  command('preview')
  t.wait_for('the preview', preview_buffer)
end

local function accept()
  local changedtick = vim.b.changedtick
  command('accept')
  t.wait_for('the fix', function()
    return vim.b.changedtick ~= changedtick
  end)
end

local function go_to_flag(path, line)
  t.rename_the_function()
  t.wait_for_flag(path .. ':' .. line)
  t.open(path)
  t.press(line .. 'G')
end

local function start_afresh()
  t.press('<Esc>')
  vim.cmd('silent cclose | silent %bwipeout!')
  for path, content in pairs(project) do
    t.write(path, content)
  end
  while #added_files > 0 do
    os.remove(table.remove(added_files))
  end
  t.open('catalog.py')
  t.wait_for('the server', function()
    return coedpilot.statusline():find('ready')
  end)
  command('reset')
  wait_for_message('forgotten')
  command('clear_comments')
  wait_for_message('comments cleared')
  t.wait_for('no flags', function()
    return #t.flags() == 0
  end)
  sent = {}
end

t.test('a rename is followed through two other files', function()
  command('describe rename fetch_book to load_book')
  wait_for_message('description set')
  t.rename_the_function()
  t.wait_for_flag('loans.py:5')
  t.wait_for_flag('web pages/reviews.py:7')
  t.contains(coedpilot.statusline(), '2 flagged')

  command('list')
  t.wait_for('the list', function()
    return #vim.fn.getqflist() >= 2
  end)
  local listed = vim.fn.getbufline(vim.fn.getqflist({ qfbufnr = 0 }).qfbufnr, 1, 2)
  table.sort(listed)
  assert(listed[1]:match('^loans.py|5| %d+%% flagged'), listed[1])
  assert(listed[2]:match('^web pages/reviews.py|7| %d+%% flagged'), listed[2])
  t.equal('catalog.py', vim.fn.expand('%:t'))

  command('next')
  t.equal({ 'loans.py', 5 }, { vim.fn.expand('%:t'), vim.fn.line('.') })
  preview()
  accept()
  t.equal(t.renamed(LOANS), t.text())
  t.equal(nil, preview_buffer())

  predict()
  command('next')
  accept()
  t.equal(t.renamed(t.read('web pages/reviews.py')), t.text())
  predict()
  t.equal({}, t.flags())
end)

t.test('an edit that is saved at once still counts', function()
  t.press(':1s/fetch_book/load_book/ | write<CR>')
  predict()
  t.equal({ 'loans.py:5', 'web pages/reviews.py:7' }, t.flags())
end)

t.test('a reload is not an edit', function()
  t.write('catalog.py', t.renamed(project['catalog.py']))
  t.press(':checktime<CR>')
  t.contains(t.text(), 'load_book')
  predict()
  t.equal({}, t.flags())
end)

t.test('a flag outlasts the closing of its buffer', function()
  go_to_flag('loans.py', 5)
  t.press(':bwipeout<CR>')
  t.open('loans.py')
  t.wait_for_flag('loans.py:5')
end)

t.test('a dismissed flag stays away', function()
  add_file('shop.py', (LOANS:gsub('lend', 'sell')))
  go_to_flag('shop.py', 5)
  command('dismiss')
  predict()
  t.equal({ 'loans.py:5', 'web pages/reviews.py:7' }, t.flags())
end)

t.test('the preview marks the words that differ, and goes round the fixes', function()
  go_to_flag('loans.py', 5)
  t.press('V:Coedpilot preview<CR>')
  t.wait_for('the preview', preview_buffer)
  local first = preview_lines()
  t.equal({ '-    book = catalog.fetch_book(isbn)', '+    book = catalog.load_book(isbn)' }, { unpack(first, 2) })
  local marked = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(assert(preview_buffer()), -1, 0, -1, { details = true })) do
    if mark[4].hl_group == 'DiffText' then
      table.insert(marked, first[mark[2] + 1]:sub(mark[3] + 1, mark[4].end_col))
    end
  end
  t.equal({ 'fetch_book', 'load_book' }, marked)

  local count = assert(tonumber(first[1]:match('^1/(%d)')))
  assert(count > 1, 'the model should offer several fixes here')
  for _ = 1, count do
    command('preview')
  end
  t.equal(first, preview_lines())
  command('preview')
  local second = preview_lines()
  t.contains(second[1], '2/')
  accept()
  t.contains(t.text(), second[#second]:sub(2) .. '\n')
end)

t.test('the preview closes on typing, moving away, Esc and a loss of focus', function()
  go_to_flag('loans.py', 5)
  for _, keys in ipairs({ '<Esc>', 'j', ':doautocmd FocusLost<CR>', ':edit catalog.py<CR>', 'A ' }) do
    t.open('loans.py')
    t.press('5G')
    preview()
    t.press(keys)
    t.wait_for('the preview to close after ' .. keys, function()
      return not preview_buffer()
    end)
  end
end)

t.test('an accept is one undo step, apart from what is typed before and after', function()
  go_to_flag('loans.py', 5)
  t.press('GA # before')
  t.press('<Cmd>call cursor(5, 1)<CR>')
  local typed = t.text()
  accept()
  t.press('  <Esc>')
  t.press('u')
  t.equal(t.renamed(typed), t.text())
  t.press('u')
  t.equal(typed, t.text())
  t.press('u')
  t.equal(LOANS, t.text())
end)

t.test('an accept is refused if the buffer changed while it was on its way', function()
  go_to_flag('loans.py', 5)
  while_server_hangs(function()
    command('accept')
    t.press('O# new<Esc>')
  end)
  wait_for_message('not applied, as the buffer has changed')
  predict()
  t.equal(LOANS:gsub('    book = ', '    # new\n%0'), t.text())
end)

t.test('an accept on a line without a flag only shows the guess', function()
  go_to_flag('loans.py', 5)
  t.press('6G')
  command('accept')
  t.wait_for('an answer', function()
    return preview_buffer() or #messages > 0
  end)
  t.equal(LOANS, t.text())
end)

for name, content in pairs({
  ['CRLF'] = LOANS:gsub('\n', '\r\n'),
  ['mixed line ends'] = LOANS:gsub('%(isbn%)\n', '(isbn)\r\n'),
  ['no final newline'] = LOANS:gsub('\n    return.*', ''),
  ['Latin-1'] = LOANS:gsub('%(isbn%)\n', '(isbn)  # r\233serv\233\n'),
  ['a byte order mark'] = '\239\187\191' .. LOANS,
  ['emoji, CJK and % on the last line'] = LOANS:gsub('book = .*', 'b["📚本%%s"] = catalog.fetch_book(isbn)  # 🙂'),
}) do
  t.test('an accept changes no other byte of a file with ' .. name, function()
    local path = 'prêts à 100%/' .. name .. '.py'
    add_file(path, content)
    go_to_flag(path, 5)
    preview()
    accept()
    t.press(':write<CR>')
    t.equal(t.renamed(content), t.read(path))
  end)
end

local function range(first_line, first_column, last_line, last_column)
  return {
    start = { line = first_line, character = first_column },
    ['end'] = { line = last_line, character = last_column },
  }
end

local function apply(lines, diff, edits)
  vim.cmd.enew()
  vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
  local fix = { confidence = 1, diff = diff, edit = { documentChanges = { { edits = edits } } } }
  return require('coedpilot.edit').apply(0, edits[1].range, fix)
end

t.test('edits fit at both ends of a file, and inside an emoji', function()
  apply({ 'a' }, '+b\n', { { range = range(1, 0, 1, 0), newText = 'b\n' } })
  t.equal('a\nb\n', t.text())
  apply({ 'a' }, '+b\n', {
    { range = range(0, 0, 0, 0), newText = 'import\n' },
    { range = range(0, 0, 0, 0), newText = 'b\n' },
    { range = range(0, 0, 1, 0), newText = 'c\n' },
  })
  t.equal('import\nb\nc\n', t.text())
  apply({ '📚x' }, '', { { range = range(0, 1, 0, 99), newText = 'y' } })
  t.equal('📚y\n', t.text())
end)

t.test('a fix may indent a line outside its range', function()
  apply({ 'a', 'b' }, '-a\n-b\n+c\n+  b\n', {
    { range = range(0, 0, 1, 0), newText = 'c\n' },
    { range = range(1, 0, 1, 0), newText = '  ' },
  })
  t.equal('c\n  b\n', t.text())
end)

t.test('a fix is refused if its old text is not there, or lines may be counted differently', function()
  local edits = { { range = range(0, 0, 1, 0), newText = 'c\n' } }
  t.contains(apply({ 'b', 'a' }, '-a\n+c\n', edits), 'other text')
  t.equal('b\na\n', t.text())
  t.contains(apply({ 'a', 'b\rb' }, '-a\n+c\n', edits), 'carriage return')
  t.equal('a\nb\rb\n', t.text())
end)

local RENAME = 'rename fetch_book to load_book'
local QUESTION = 'What does %s or %{1} do?'

---@param comments table[] With GitHub's fields
local function load_comments(comments)
  add_file('pull 100%.json', vim.json.encode(comments))
  t.press(':Coedpilot load_comments pull\\ 1<Tab><CR>')
end

t.test('a review comment is flagged, and its fix is followed into another file', function()
  load_comments({
    { path = 'catalog.py', line = 1, body = '```suggestion\ndef load_book(isbn):\n```' },
    { path = 'gone%s.py', line = 3, body = RENAME },
  })
  wait_for_message('1 comment loaded, 1 skipped:\ngone%s.py:3: the workspace has no such file')
  t.equal({ 'catalog.py:1' }, t.flags())
  command('next')
  accept()
  t.equal(t.renamed(project['catalog.py']), t.text())
  predict()
  t.equal({ 'loans.py:5', 'web pages/reviews.py:7' }, t.flags())
end)

t.test('a question is listed, changes nothing, hides no fix, and can be dismissed', function()
  load_comments({
    { path = 'catalog.py', start_line = 1, line = 2, body = QUESTION },
    { path = 'catalog.py', line = 1, body = RENAME },
  })
  wait_for_message('2 comments loaded')
  command('list')
  t.wait_for('the question in the list', function()
    return vim.inspect(vim.fn.getqflist()):find(QUESTION, 1, true)
  end)
  t.press('2G')
  command('accept')
  wait_for_message('no fix for this place. Review: “' .. QUESTION)
  t.equal(project['catalog.py'], t.text())

  t.press('1G')
  preview()
  t.contains(preview_lines()[1], RENAME)
  t.press('2G')
  command('dismiss')
  predict()
  t.equal(1, #t.flags())
  t.contains(vim.diagnostic.get(0)[1].message, RENAME)
  command('clear_comments')
  wait_for_message('comments cleared')
  t.equal({}, t.flags())
end)

t.test('a file without comments is named with its fault', function()
  command('load_comments loans.py')
  wait_for_message('loans.py is not valid JSON')
  command('load_comments none.json')
  wait_for_message('there is no file ' .. vim.fs.abspath('none.json'))
end)

t.test('a typed comment gets a fix if it asks for one', function()
  t.press('ggVj:Coedpilot refine ' .. QUESTION .. '<CR>')
  wait_for_message('understood as: ')
  t.equal(nil, preview_buffer())

  t.press('gg:Coedpilot refine<CR>' .. RENAME .. '<CR>')
  wait_for_message('understood as: ')
  t.contains(preview_lines()[1], 'load_book')
  t.equal(project['catalog.py'], t.text())
  accept()
  t.equal(t.renamed(project['catalog.py']), t.text())
  t.wait_for_flag('loans.py:5')
end)

t.test("a typed comment's fix waits for its buffer, but is refused if that has changed", function()
  while_server_hangs(function()
    command('refine ' .. RENAME)
    t.open('loans.py')
  end)
  wait_for_message('when you return to catalog.py')
  t.open('catalog.py')
  t.wait_for('the preview', preview_buffer)

  while_server_hangs(function()
    command('refine ' .. RENAME)
    t.press('Go# new<Esc>')
  end)
  wait_for_message('Not offered, as the buffer has changed')
  t.equal(nil, preview_buffer())
end)

t.test('no key is mapped', function()
  go_to_flag('loans.py', 5)
  local attached = mappings()
  preview()
  t.equal(attached, mappings())
  t.equal('', vim.fn.maparg('K', 'n'))
  t.press('<Esc>:enew<CR>')
  t.equal(mappings_without_plugin, mappings())
end)

t.test('a burst of typing in a long file is sent as a few small changes', function()
  add_file('long.py', ('total = total + 1\n'):rep(7000))
  t.open('long.py')
  t.press('GA + 22 + 333')
  predict()
  local changes = sent_params('textDocument/didChange')
  assert(0 < #changes and #changes < 5, #changes)
  assert(#vim.json.encode(changes) < 3000)
end)

t.test('typing and commands go on while the server hangs', function()
  go_to_flag('loans.py', 5)
  while_server_hangs(function()
    vim.api.nvim_buf_set_lines(0, -1, -1, true, { ('# filler'):rep(50000) })
    command('list')
    command('preview')
    t.press('ggO# typed<Esc>')
    t.equal('# typed', vim.fn.getline(1))
  end)
  predict()
  t.equal(nil, preview_buffer())
end)

t.test('a file over 2 MB is not sent, and the status says so', function()
  add_file('huge.py', ('total = total + 1\n'):rep(120000))
  t.open('huge.py')
  command('preview')
  wait_for_message('over 2 MB')
  t.equal('CoEdPilot off: this file is over 2 MB', coedpilot.statusline())
  t.equal({}, vim.lsp.get_clients({ bufnr = 0 }))
end)

t.test('a file of secrets is not followed, and gets no fix', function()
  add_file('.env', 'TOKEN=fetch_book\n')
  t.open('.env')
  t.equal({}, vim.lsp.get_clients({ bufnr = 0 }))
  command('preview')
  wait_for_message('.env')
  t.equal(nil, preview_buffer())
end)

t.test('scratch and special buffers raise no error', function()
  for _, keys in ipairs({ ':enew | setfiletype python<CR>', ':copen<CR>' }) do
    t.press(keys)
    for _, name in ipairs({ 'preview', 'accept', 'status' }) do
      command(name)
      wait_for_message('not a local file')
    end
    command('dismiss')
    command('next')
    predict()
    t.equal({}, vim.lsp.get_clients({ bufnr = 0 }))
  end
end)

t.test("it runs beside the language's own server, whose errors it passes on", function()
  t.open('loans.py')
  local compiler = assert(vim.lsp.start({ name = 'mock', cmd = t.compiler_command }))
  local function wait_for_problems(count)
    t.wait_for(count .. ' problems', function()
      local all = sent_params('coedpilot/problems')
      return #all > 0 and #all[#all].diagnostics == count
    end)
  end
  t.press('Goundefined<Esc>')
  wait_for_problems(1)
  local problems = sent_params('coedpilot/problems')[1]
  t.equal(vim.uri_from_bufnr(0), problems.uri)
  t.equal({ 6, 'unknown name' }, { problems.diagnostics[1].range.start.line, problems.diagnostics[1].message })
  t.press('u')
  wait_for_problems(0)

  go_to_flag('loans.py', 5)
  accept()
  t.equal(t.renamed(LOANS), t.text())
  assert(vim.lsp.get_client_by_id(compiler)):stop(true)
end)

t.test('errors of unopened files are passed on, but not warnings or its own flags', function()
  local buffer = vim.fn.bufadd('loans.py')
  vim.diagnostic.set(vim.api.nvim_create_namespace('linter'), buffer, {
    { lnum = 4, col = 0, message = 'unknown name' },
    { lnum = 4, col = 0, message = 'a flag', source = 'coedpilot' },
    { lnum = 5, col = 0, message = 'unused', severity = vim.diagnostic.severity.WARN },
  })
  t.wait_for('the problems', function()
    return #sent_params('coedpilot/problems') > 0
  end)
  local diagnostics = sent_params('coedpilot/problems')[1].diagnostics
  t.equal({ 1, 'unknown name' }, { #diagnostics, diagnostics[1].message })
end)

t.test('the help has a tag for each command, and the health check passes', function()
  local folder = vim.fn.tempname()
  t.write(folder .. '/coedpilot.txt', t.read(plugin .. '/doc/coedpilot.txt'))
  vim.cmd.helptags(folder)
  for _, name in ipairs(vim.fn.getcompletion('Coedpilot ', 'cmdline')) do
    t.contains(t.read(folder .. '/tags'), ':Coedpilot-' .. name)
  end
  t.press(':checkhealth coedpilot<CR>')
  t.contains(t.text(), 'OK ' .. vim.fn.getcwd())
  t.equal(nil, t.text():find('ERROR'))
end)

t.test('a dead server takes its flags along, stays down, and can be restarted', function()
  t.rename_the_function()
  t.wait_for_flag('loans.py:5')
  signal_server('sigkill')
  wait_for_message('the server ended with signal 9')
  t.equal({}, t.flags())
  t.open('loans.py')
  t.press('o# typed<Esc>')
  command('accept')
  wait_for_message('run :Coedpilot restart')
  t.contains(coedpilot.statusline(), 'failed: the server ended')

  command('restart')
  t.wait_for('a new server', function()
    return coedpilot.statusline():find('ready')
  end)
end)

t.test("loading starts the server, and the LLM's key goes to the LLM alone", function()
  local key, received = 'key-of-the-test', ''
  local llm = assert(vim.uv.new_tcp())
  assert(llm:bind('127.0.0.1', 0))
  llm:listen(1, function()
    local connection = assert(vim.uv.new_tcp())
    llm:accept(connection)
    connection:read_start(function(_, chunk)
      received = received .. (chunk or '')
      connection:write('HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n')
      connection:read_stop()
    end)
  end)
  local url = ('http://127.0.0.1:%d/v1'):format(assert(llm:getsockname()).port)
  coedpilot.setup({ cmd = server_command, settings = { llmUrl = url, llmModel = 'mock', llmKey = key } })
  command('stop')
  t.press(':%bwipeout<CR>')
  load_comments({ { path = 'catalog.py', line = 2, body = 'Handle a missing book' } })
  wait_for_message('1 comment loaded')
  llm:close()
  t.contains(received, 'Bearer ' .. key)
  t.press(':checkhealth coedpilot vim.lsp<CR>')
  t.contains(t.text(), 'Settings')
  t.equal(nil, (t.text() .. t.read(vim.lsp.log.get_filename())):find(key, 1, true))
end)

t.test('the status says why the model does without a GPU', function()
  coedpilot.setup({ cmd = server_command, settings = { libtorch = 'nowhere' } })
  command('restart')
  t.wait_for('the note', function()
    return coedpilot.statusline():find('ready: The model runs on the processor', 1, true)
  end)
  coedpilot.setup({ cmd = server_command })
  command('restart')
end)

t.test('stopping clears the flags, and a missing server is named once, as plain text', function()
  t.rename_the_function()
  t.wait_for_flag('loans.py:5')
  command('stop')
  t.wait_for('no flags', function()
    return #t.flags() == 0
  end)
  t.equal('CoEdPilot off: stopped', coedpilot.statusline())

  coedpilot.setup({ cmd = { 'no-%f-%{1}' } })
  t.open('loans.py')
  local cause = 'no-%f-%{1} was not found; set cmd in setup()'
  t.equal({ 'CoEdPilot: ' .. cause }, messages)
  local line = vim.api.nvim_eval_statusline("%{%v:lua.require'coedpilot'.statusline()%}", { maxwidth = 200 })
  t.equal('CoEdPilot failed: ' .. cause, line.str)
end)

t.run(start_afresh)
