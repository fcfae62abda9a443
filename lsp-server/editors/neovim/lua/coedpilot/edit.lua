-- Applies a fix to a buffer. vim.lsp.util.apply_text_edits would drop the carriage returns of a file with mixed line
-- ends, and leave an empty line after text that is added at the end of a file.
local M = {}

---@class coedpilot.Fix
---@field confidence number
---@field diff string
---@field edit { documentChanges: { edits: lsp.TextEdit[] }[] }

local LINE_ENDS = { unix = '\n', dos = '\r?\n', mac = '[\r\n]' }

---@param lines string[]
---@param position lsp.Position
local function byte_column(lines, position)
  return vim.str_byteindex(lines[position.line + 1] or '', 'utf-16', position.character, false)
end

---@param buffer integer
---@param lines string[] The buffer before any of the edits
---@param edit lsp.TextEdit
local function replace(buffer, lines, edit)
  local from, to = edit.range.start, edit.range['end']
  local new = vim.split(edit.newText, LINE_ENDS[vim.bo[buffer].fileformat])
  if to.line < #lines then
    vim.api.nvim_buf_set_text(buffer, from.line, byte_column(lines, from), to.line, byte_column(lines, to), new)
    return
  end
  -- The edit takes in the file's last line end, which a buffer does not hold.
  new[1] = (lines[from.line + 1] or ''):sub(1, byte_column(lines, from)) .. new[1]
  if new[#new] == '' then
    table.remove(new)
  end
  vim.api.nvim_buf_set_lines(buffer, from.line, #lines, false, new)
end

--- Whether the lines that the fix shows as removed are those that it would remove.
---@param lines string[]
---@param range lsp.Range
---@param fix coedpilot.Fix
local function fits(lines, range, fix)
  local present = {}
  local function note(first, last)
    for row = first, math.min(last, #lines - 1) do
      present[(lines[row + 1]:gsub('\r$', ''))] = true
    end
  end
  note(range.start.line, range['end'].line - 1)
  for _, edit in ipairs(fix.edit.documentChanges[1].edits) do
    local from, to = edit.range.start, edit.range['end']
    -- An insertion at the start of a line changes that line too.
    note(from.line, math.max(from.line, to.character == 0 and to.line - 1 or to.line))
  end
  return vim.iter(vim.gsplit(fix.diff, '\n')):all(function(line)
    return not vim.startswith(line, '-') or present[line:sub(2)]
  end)
end

---@param buffer integer
local function close_undo_step(buffer)
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd('let &l:undolevels = &l:undolevels')
  end)
end

--- Applies a fix as one undo step, or says why not.
---@param buffer integer
---@param range lsp.Range The lines that the fix is for
---@param fix coedpilot.Fix
---@return string? refusal
function M.apply(buffer, range, fix)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  if not vim.bo[buffer].modifiable then
    return 'this buffer is not modifiable'
  elseif table.concat(lines, '\n'):find('\r[^\n]') then
    -- The server takes it for a line end, and so counts lines differently.
    return 'this file has a carriage return inside a line'
  elseif not fits(lines, range, fix) then
    return 'the fix is for other text than the buffer has'
  end
  close_undo_step(buffer)
  local edits = vim.list_slice(fix.edit.documentChanges[1].edits)
  -- Last first, so that no edit moves another. Those at one position end up in the order given.
  while #edits > 0 do
    local last = 1
    for index, edit in ipairs(edits) do
      local start, latest = edit.range.start, edits[last].range.start
      if start.line > latest.line or (start.line == latest.line and start.character >= latest.character) then
        last = index
      end
    end
    replace(buffer, lines, table.remove(edits, last))
  end
  close_undo_step(buffer)
end

return M
