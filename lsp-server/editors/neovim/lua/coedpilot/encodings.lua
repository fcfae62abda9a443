-- Files that are not in UTF-8.
local M = {}

-- Those that Java knows by no such name, or takes for others. For one that it lacks, the server refuses all settings.
local JAVA_NAMES = {
  latin1 = 'ISO-8859-1',
  cp932 = 'windows-31j',
  sjis = 'Shift_JIS',
  ['shift-jis'] = 'Shift_JIS',
  cp936 = 'GBK',
  cp949 = 'x-windows-949',
  cp950 = 'x-windows-950',
}
local SAME_IN_JAVA = vim.regex([[\v^(cp125[0-8]|iso-8859-([1-9]|13|15)|koi8-[ru]|euc-(jp|kr)|big5|gbk|gb18030)$]])

--- Java's name for the encoding that Neovim tries first, unless that is UTF-8. Which later one fits is a guess.
---@return string?
function M.configured()
  local first = vim.o.fileencodings:gsub('^ucs%-bom,?', ''):match('^[^,]+') or vim.go.fileencoding
  local name = first:lower():gsub('_', '-'):gsub('^windows%-', 'cp')
  return JAVA_NAMES[name] or (SAME_IN_JAVA:match_str(name) and name or nil)
end

--- What a buffer makes of its file's bytes.
---@param buffer integer
---@param bytes string
---@return string
function M.decode(buffer, bytes)
  local encoding = vim.bo[buffer].fileencoding
  return encoding ~= '' and vim.iconv(bytes, encoding, 'utf-8') or bytes
end

--- Why a buffer could not be written after some edits, if so.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@return string? fault
function M.check_edits(buffer, edits)
  local encoding = vim.bo[buffer].fileencoding
  if encoding == '' or vim.startswith(encoding, 'utf-') then
    return
  end
  for _, edit in ipairs(edits) do
    for character in edit.newText:gmatch('[\194-\244][\128-\191]+') do
      -- A conversion does not fail: it gives a question mark or a lookalike.
      if M.decode(buffer, vim.iconv(character, 'utf-8', encoding) or '') ~= character then
        return ('is in %s, which has no %s (U+%04X)'):format(encoding, character, vim.fn.char2nr(character))
      end
    end
  end
end

return M
