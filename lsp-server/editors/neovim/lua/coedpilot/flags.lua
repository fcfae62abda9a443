-- A server's flags, which Neovim keeps as diagnostics.
local M = {}

---@param server coedpilot.Server
---@param buffer? integer Nil for the whole project
---@return vim.Diagnostic[]
function M.get(server, buffer)
  if not server.client then
    return {}
  end
  return vim.diagnostic.get(buffer, { namespace = vim.lsp.diagnostic.get_namespace(server.client.id) })
end

---@param server coedpilot.Server
---@return string?
function M.id_at_cursor(server)
  local row = vim.fn.line('.') - 1
  for _, flag in ipairs(M.get(server, 0)) do
    -- An insertion at the end of the file is past the last line.
    local first = math.min(flag.lnum, vim.fn.line('$') - 1)
    if row == first or (first < row and row < flag.end_lnum) then
      return flag.user_data.lsp.data.id
    end
  end
end

---@param one { bufnr: integer, lnum: integer }
---@param other { bufnr: integer, lnum: integer }
local function is_before(one, other)
  if one.bufnr == other.bufnr then
    return one.lnum < other.lnum
  end
  return vim.api.nvim_buf_get_name(one.bufnr) < vim.api.nvim_buf_get_name(other.bufnr)
end

--- The first flag after the cursor, by file name and line. After the last comes the first.
---@param server coedpilot.Server
---@return vim.Diagnostic?
function M.after_cursor(server)
  local flags = M.get(server)
  table.sort(flags, is_before)
  local row = vim.fn.line('.') - 1
  -- From the last line, an insertion past it has been reached.
  local cursor = { bufnr = vim.api.nvim_get_current_buf(), lnum = row + 1 == vim.fn.line('$') and row + 1 or row }
  return vim.iter(flags):find(function(flag)
    return is_before(cursor, flag)
  end) or flags[1]
end

return M
