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

--- The ids of the flags on the cursor's line. The one that starts nearest is first, as that is where `next` stops, and
--- among those the surest, so that a comment without a fix hides no other.
---@param server coedpilot.Server
---@return string[]
function M.ids_at_cursor(server)
  local row = vim.fn.line('.') - 1
  local here = vim.tbl_filter(function(flag)
    -- An insertion at the end of the file is past the last line.
    local first = math.min(flag.lnum, vim.fn.line('$') - 1)
    return row == first or (first < row and row < flag.end_lnum)
  end, M.get(server, 0))
  table.sort(here, function(one, other)
    if one.lnum == other.lnum then
      return one.user_data.lsp.data.confidence > other.user_data.lsp.data.confidence
    end
    return one.lnum > other.lnum
  end)
  return vim.tbl_map(function(flag)
    return flag.user_data.lsp.data.id
  end, here)
end

---@param one { bufnr: integer, lnum: integer }
---@param other { bufnr: integer, lnum: integer }
local function is_before(one, other)
  if one.bufnr == other.bufnr then
    return one.lnum < other.lnum
  end
  return vim.api.nvim_buf_get_name(one.bufnr) < vim.api.nvim_buf_get_name(other.bufnr)
end

--- The review comments among the flags, by file name and line.
---@param server coedpilot.Server
---@return vim.Diagnostic[]
function M.comments(server)
  local comments = vim.tbl_filter(function(flag)
    return flag.code == 'review'
  end, M.get(server))
  table.sort(comments, is_before)
  return comments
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
