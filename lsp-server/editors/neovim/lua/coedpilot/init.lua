-- The plugin's public functions. See :help coedpilot.
local config = require('coedpilot.config')
local flags = require('coedpilot.flags')
local message = require('coedpilot.message')
local offer = require('coedpilot.offer')
local places = require('coedpilot.places')
local problems = require('coedpilot.problems')
local projects = require('coedpilot.projects')
local status = require('coedpilot.status')

local M = {}

local GROUP = 'coedpilot'

local function start()
  local group = vim.api.nvim_create_augroup(GROUP, {})
  vim.api.nvim_create_autocmd({ 'FileType', 'BufFilePost' }, {
    group = group,
    callback = function(event)
      if projects.wants(event.buf) then
        projects.attach(event.buf)
      end
    end,
  })
  vim.api.nvim_create_autocmd('DiagnosticChanged', {
    group = group,
    callback = function(event)
      problems.forward_soon(projects.servers, event.buf)
    end,
  })
  projects.attach_all()
end

---@param options? coedpilot.Options
function M.setup(options)
  if vim.fn.has('nvim-0.11') == 0 then
    message.warn('Neovim 0.11 or later is needed')
    return
  end
  config.set(options or {})
  M.restart()
end

function M.stop()
  offer.close()
  vim.api.nvim_create_augroup(GROUP, { clear = true })
  projects.stop_all()
end

function M.restart()
  M.stop()
  if config.is_set_up then
    start()
  else
    message.warn("call require('coedpilot').setup() first")
  end
end

---@param action fun(server: coedpilot.Server)
local function with_server(action)
  local server = projects.server_for(vim.api.nvim_get_current_buf())
  if not server then
    message.warn(projects.refusal(0) or 'no server runs for this project; see :checkhealth coedpilot')
  elseif not server.client then
    message.warn(server.cause)
  else
    action(server)
  end
end

---@param first integer
---@param after integer
---@param accepts boolean
local function request_fixes(first, after, accepts)
  local refusal = projects.refusal(0)
  if refusal then
    message.warn(refusal)
    return
  end
  with_server(function(server)
    -- A flag can be in a file of a type that is not followed otherwise.
    projects.attach(vim.api.nvim_get_current_buf())
    offer.request(server, first, after, accepts)
  end)
end

--- Shows the best fix for the cursor's line or the given lines. While one is shown, shows the next.
---@param first? integer
---@param last? integer
function M.preview(first, last)
  if first then
    request_fixes(first - 1, last or first, false)
  elseif offer.is_shown() then
    offer.show_next_fix()
  else
    local row = vim.fn.line('.') - 1
    request_fixes(row, row, false)
  end
end

--- Applies the fix that is shown, or else the best one for the cursor's line.
function M.accept()
  if offer.is_shown() then
    offer.accept_shown_fix()
  else
    local row = vim.fn.line('.') - 1
    request_fixes(row, row, true)
  end
end

function M.dismiss()
  with_server(function(server)
    local id = offer.shown_id() or flags.id_at_cursor(server)
    offer.close()
    if id then
      server:request('coedpilot/dismiss', { id = id }, function() end)
    else
      message.info('no flag on this line')
    end
  end)
end

function M.next()
  with_server(function(server)
    local flag = flags.after_cursor(server)
    if flag then
      offer.close()
      places.jump_to(flag)
    else
      message.info('nothing is flagged; :Coedpilot list has less certain places')
    end
  end)
end

function M.list()
  with_server(function(server)
    server:request('coedpilot/locations', {}, function(answer)
      if #answer.locations == 0 then
        message.info('no place to suggest')
      else
        places.list(answer.locations)
      end
    end)
  end)
end

--- Says what the edits are for. Without a text it asks for one, and an empty one clears the description.
---@param text? string
function M.describe(text)
  with_server(function(server)
    local function send(description)
      if description then
        server:request('coedpilot/describe', { text = description }, function()
          message.info(description == '' and 'description cleared' or 'description set')
        end)
      end
    end
    if text then
      send(text)
    else
      vim.ui.input({ prompt = 'Describe the edit: ' }, send)
    end
  end)
end

function M.predict()
  with_server(function(server)
    server:request('coedpilot/predict', {}, function()
      message.info(#flags.get(server) .. ' flagged')
    end)
  end)
end

function M.reset()
  with_server(function(server)
    offer.close()
    server:request('coedpilot/reset', {}, function()
      message.info('edits and description forgotten')
    end)
  end)
end

function M.status()
  local text = status.of_buffer(vim.api.nvim_get_current_buf())
  message.info(text or ('off: ' .. (projects.refusal(0) or 'this file type is not followed')))
end

--- The current buffer's status as a 'statusline' expression, so with each % doubled.
---@return string
function M.statusline()
  local text = status.of_buffer(vim.api.nvim_get_current_buf())
  return text and 'CoEdPilot ' .. text:gsub('%%', '%%%%') or ''
end

return M
