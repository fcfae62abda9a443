-- Tells the servers of files and folders that the user moves. Neovim has no event for that.
local projects = require('coedpilot.projects')

local M = {}

--- The new names of renamed buffers by the old. Each is a copy, as after :saveas, until the old file is gone.
---@type table<string, string>
local renamed = {}
local is_watching = false
local has_wrapped = false

---@param old string
---@param new string
local function report(old, new)
  local params = { files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } } }
  for root, server in pairs(projects.servers) do
    if root ~= '' and vim.fs.relpath(root, old) then
      server:when_ready(function()
        if server.client then
          server.client:notify('workspace/didRenameFiles', params)
        end
      end)
    end
  end
end

local function report_renamed_buffers()
  for old, new in pairs(renamed) do
    if not vim.uv.fs_stat(old) then
      renamed[old] = nil
      if vim.uv.fs_stat(new) then
        report(old, new)
      end
    end
  end
end

--- It also moves folders and files that have no buffer, and workspace edits go through it.
local function wrap_lsp_rename()
  local rename = vim.lsp.util.rename
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.lsp.util.rename = function(from, to, options)
    local old, new = vim.uv.fs_realpath(vim.fs.normalize(from, { expand_env = false })), vim.fs.abspath(to)
    local others = vim.deepcopy(renamed)
    rename(from, to, options)
    -- One report covers the buffers that it has renamed.
    renamed = others
    if is_watching and old and not vim.uv.fs_stat(old) then
      report(old, vim.uv.fs_realpath(new) or new)
    end
  end
end

---@param group integer Of the autocommands
function M.watch(group)
  is_watching = true
  if not has_wrapped then
    has_wrapped = true
    wrap_lsp_rename()
  end
  local old_name = ''
  vim.api.nvim_create_autocmd({ 'BufFilePre', 'BufFilePost' }, {
    group = group,
    callback = function(event)
      if not projects.attached_server(event.buf) then
        return
      end
      local name = vim.api.nvim_buf_get_name(event.buf)
      if event.event == 'BufFilePre' then
        old_name = name
      elseif name ~= old_name then
        renamed[old_name] = name
      end
    end,
  })
  vim.api.nvim_create_autocmd({ 'BufFilePost', 'BufEnter', 'CmdlineLeave', 'FocusGained', 'ShellCmdPost' }, {
    group = group,
    callback = function()
      if next(renamed) then
        vim.schedule(report_renamed_buffers)
      end
    end,
  })
end

function M.stop()
  is_watching, renamed = false, {}
end

return M
