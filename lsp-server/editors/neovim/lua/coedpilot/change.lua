-- All places of one change: a window with their diff, from which they are applied together.
local diff_window = require('coedpilot.diff_window')
local fixes = require('coedpilot.fix')
local message = require('coedpilot.message')
local snapshots = require('coedpilot.snapshot')

local M = {}

---@class coedpilot.Change
---@field id string
---@field summary string
---@field places integer
---@field certainty string

---@class coedpilot.ShownChange
---@field server coedpilot.Server
---@field buffer integer
---@field fix coedpilot.Fix
---@field snapshot coedpilot.Snapshot

---@type coedpilot.ShownChange?
local shown

local function close()
  if shown and vim.api.nvim_buf_is_valid(shown.buffer) then
    vim.api.nvim_buf_delete(shown.buffer, { force = true })
  end
  shown = nil
end

---@param count integer
local function places(count)
  return count .. (count == 1 and ' place' or ' places')
end

--- Returns a function that tells whether the user is still where they are now, and idle.
---@return fun(): boolean
local function note_position()
  local function position()
    return { vim.fn.win_getid(), vim.fn.bufnr(), vim.b.changedtick, vim.fn.line('.') }
  end
  local was = position()
  return function()
    return vim.fn.mode() == 'n' and vim.deep_equal(was, position())
  end
end

---@param server coedpilot.Server
---@param change coedpilot.Change
local function preview(server, change)
  local snapshot, has_waited = snapshots.take(server), note_position()
  message.info('checking ' .. places(change.places))
  server:request('coedpilot/finish', { id = change.id }, function(answer)
    local left = #answer.unresolved
    if answer.diff == '' then
      message.info(vim.trim('no place has a safe text. ' .. table.concat(answer.notes, ' ')))
      return
    end
    local heading = {
      ('%s (%s)'):format(change.summary, change.certainty),
      ('%s%s. :Coedpilot accept applies all, and :quit none.'):format(
        places(change.places - left),
        left > 0 and (', and %d without a safe text'):format(left) or ''
      ),
      unpack(answer.notes),
    }
    local takes_focus = has_waited()
    close()
    local buffer = diff_window.split(heading, answer.diff, takes_focus)
    shown = { server = server, buffer = buffer, fix = answer, snapshot = snapshot }
  end)
end

--- Previews one of the unfinished changes. Among several it asks which.
---@param server coedpilot.Server
function M.choose(server)
  server:request('coedpilot/changes', {}, function(answer)
    if #answer.changes == 0 then
      message.info('no change to finish; change a declaration, or make the same rewrite twice')
    elseif #answer.changes == 1 then
      preview(server, answer.changes[1])
    else
      vim.ui.select(answer.changes, {
        prompt = 'Change to finish: ',
        format_item = function(change)
          return ('%s (%s, %s)'):format(change.summary, places(change.places), change.certainty)
        end,
      }, function(change)
        if change then
          preview(server, change)
        end
      end)
    end
  end)
end

--- Whether the cursor is in the preview.
function M.is_current()
  return shown ~= nil and shown.buffer == vim.api.nvim_get_current_buf()
end

function M.accept()
  local own = assert(shown)
  local nowhere = { line = 0, character = 0 }
  local place = { buffer = own.buffer, range = { start = nowhere, ['end'] = nowhere } }
  local refusal = fixes.apply(own.fix, place, own.snapshot)
  local files = fixes.other_files(own.fix, own.buffer)
  close()
  if refusal then
    message.warn('not applied, as ' .. refusal)
    return
  end
  own.server:request('workspace/executeCommand', { command = 'coedpilot.accepted' }, function() end)
  message.info(('changed %s; :wall saves all'):format(files))
end

return M
