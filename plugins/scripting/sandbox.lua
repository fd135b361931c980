-- The Lua half of the sandbox: all that a script can name, and the coroutine that it runs in.
-- Lua never calls Python. A script yields each request, and sandbox.py resumes it with the answer.

local call_names, most_kilobytes, longest_stall, TOO_LONG, TOO_BIG, STALLED = ...

local create, resume, status, yield = coroutine.create, coroutine.resume, coroutine.status, coroutine.yield
local find, format, gsub = string.find, string.format, string.gsub
local STRIDE, LOOK_EVERY, LONG_TEXT, BYTES_A_STEP, SLOW_STRIDE = 100, 10, 16384, 4096, 0.001

-- What is left to the script that is running now.
local steps, strides, stalled, last_stride = 0, 0, 0, nil

local function spend(amount)
  steps = steps - amount
  if steps < 0 then error(TOO_LONG, 0) end
end

local function longer(length, value)
  return type(value) == "string" and #value > length and #value or length
end

-- Only named variables count, since what the others hold depends on the collector.
local function longest_text()
  local length, running = 0, debug.getinfo(3, "f").func
  for index = 1, 200 do
    local name, value = debug.getlocal(3, index)
    if not name or name == "(temporary)" then break end
    length = longer(length, value)
  end
  for index = 1, 255 do
    local name, value = debug.getupvalue(running, index)
    if not name then break end
    length = longer(length, value)
  end
  return length
end

-- The count alone decides how far a script gets, so that it gets as far on every machine.
-- One instruction can join or compare megabytes, so instructions cost more beside a long text.
local function hook()
  strides = strides + 1
  local length = strides % LOOK_EVERY == 0 and longest_text() or 0
  spend(STRIDE + (length > LONG_TEXT and STRIDE * LOOK_EVERY * (length // BYTES_A_STEP) or 0))
  -- Against a script that is built to hide its work: no honest stride is a thousandth as slow.
  -- Each is capped, since on Windows this clock also runs while the program does not.
  local now = os.clock()
  local taken = now - (last_stride or now)
  last_stride = now
  -- With no branch, since Lua counts this function's own instructions toward the next stride.
  stalled = stalled + math.min(taken, 100 * SLOW_STRIDE) * math.min(1, taken // SLOW_STRIDE)
  if stalled > longest_stall then error(STALLED, 0) end
end

-- Tables that all calls share are sealed, or a script could keep state in them.
local function sealed(name, index)
  return setmetatable({}, {
    __index = index,
    __newindex = function() error(name .. " cannot be changed", 0) end,
  })
end

-- A table or a function would be written as its address, which differs from run to run.
local function plain(value)
  local kind = type(value)
  if kind == "table" or kind == "function" then
    error("a " .. kind .. " cannot be written as text", 0)
  end
  return value
end

local function sorted_pairs(map)
  if type(map) ~= "table" then error("pairs needs a table, not " .. type(map), 0) end
  local keys, words = {}, {}
  for key in next, map do
    local list = type(key) == "number" and keys or type(key) == "string" and words
    if not list then error("pairs needs keys that are numbers or text; for a thing, use its id", 0) end
    list[#list + 1] = key
  end
  spend(10 * (#keys + #words))
  table.sort(keys)
  table.sort(words)
  table.move(words, 1, #words, #keys + 1, keys)
  local index = 0
  return function()
    repeat index = index + 1 until keys[index] == nil or map[keys[index]] ~= nil
    return keys[index], map[keys[index]]
  end
end

-- Work in C is not counted, so whatever loops over a table is written here.
local tables = {}

function tables.insert(list, ...)
  local last = #list + 1
  local at, value = ...
  if select("#", ...) == 1 then at, value = last, at end
  if at < 1 or at > last then error("table.insert: the position is outside the list", 0) end
  for index = last, at + 1, -1 do list[index] = list[index - 1] end
  list[at] = value
end

function tables.remove(list, at)
  local last = #list
  at = at or last
  if at < 1 or at > last then return nil end
  local value = list[at]
  for index = at, last do list[index] = list[index + 1] end
  return value
end

function tables.concat(list, between)
  spend(#list)
  return table.concat(list, between)
end

function tables.unpack(list)
  spend(#list)
  return table.unpack(list)
end

local strings = { len = string.len, sub = string.sub, char = string.char, reverse = string.reverse }

function strings.byte(text, at) return (string.byte(text, at)) end

function strings.format(form, ...)
  for _, value in next, { ... } do plain(value) end
  spend(string.len(form))
  if find(gsub(form, "%%%%", ""), "%%[-%d.]*p") then error("string.format has no %p here", 0) end
  return format(form, ...)
end

-- Only ASCII changes case: what C does with other bytes depends on the locale.
local function recased(letters, change)
  return function(text)
    spend(string.len(text))
    return (gsub(text, letters, change))
  end
end
strings.upper, strings.lower = recased("[a-z]+", string.upper), recased("[A-Z]+", string.lower)

getmetatable("").__index = strings

-- Sines and logarithms are left out, since their last digits differ between platforms.
local maths = {}
for name in string.gmatch("abs ceil floor fmod huge max maxinteger min mininteger pi sqrt tointeger type", "%a+") do
  maths[name] = math[name]
end

-- Calling one of these is a yield from the script's own frame, so even a tail call keeps its line.
local REQUEST = { __call = yield, __newindex = function() error("a call cannot be changed", 0) end }
local requests, names = {}, {}
for _, name in ipairs(call_names) do
  requests[name] = setmetatable({}, REQUEST)
  names[requests[name]] = name
end

local function family(prefix)
  return sealed(prefix, function(_, key)
    local name = prefix .. "." .. tostring(plain(key))
    return requests[name] or yield(name)
  end)
end

local THING = {
  __index = function(thing, key) return yield("thing." .. tostring(plain(key)), thing) end,
  __newindex = function() error("a thing cannot be changed so; use world.put or world.set", 0) end,
}

local globals = {
  world = family("world"),
  dice = family("dice"),
  math = sealed("math", maths),
  string = sealed("string", strings),
  table = sealed("table", tables),
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type,
  pairs = sorted_pairs,
  tostring = function(value) return tostring(plain(value)) end,
  print = requests.print,
}
local GLOBALS = { __index = globals }

local sandbox = {}

function sandbox.thing(id, kind) return setmetatable({ id = id, kind = kind }, THING) end

-- Returns the chunk, or nil and the syntax error. Each run of the chunk is given its own globals.
-- Part 0 is the script itself, and the others are the files that it includes.
function sandbox.compile(text, part)
  local chunk, problem = load("local _ENV = ...; " .. text, "=script" .. part, "t", {})
  return chunk, problem
end

local function includer(chunks, env)
  local results, running = {}, {}
  return function(name)
    if type(name) ~= "string" or not chunks[name] then
      local form = 'Name one in quotes, from the folder of pack.toml: include("tools.lua")'
      error(format("the pack has no script '%.60s' to include. %s", tostring(plain(name)), form), 0)
    end
    if running[name] then error(name .. " includes itself, perhaps by way of another file", 0) end
    if not results[name] then
      running[name] = true
      results[name], running[name] = { (chunks[name](env)) }, nil
    end
    return results[name][1]
  end
end

-- Returns a coroutine that runs a chunk afresh and calls one of its functions.
-- With no name, it returns the script's globals.
function sandbox.start(chunks, key, kind, values, name, first, second)
  local thread = create(function()
    local env = setmetatable({ self = { key = key, kind = kind }, values = values }, GLOBALS)
    env.include = includer(chunks, env)
    chunks[0](env)
    if not name then return env end
    return (env[name](first, second))
  end)
  debug.sethook(thread, hook, "", STRIDE)
  -- Wrapped, because the bridge gives a bare coroutine manners of its own.
  return { thread, strides = 0 }
end

-- Python cannot survive running out of Lua's memory, so it is only ever left half of it in use.
local function crowded()
  if collectgarbage("count") <= most_kilobytes then return false end
  collectgarbage()
  return collectgarbage("count") > most_kilobytes
end

-- Runs until the next request. Returns "asks", "returns" or "fails", the steps left, and details.
function sandbox.resume(run, steps_left, is_fresh, answer)
  steps, strides, last_stride = steps_left, run.strides, nil
  if is_fresh then stalled = 0 end
  local ok, what, a, b, c, d, e = resume(run[1], answer)
  run.strides = strides
  if crowded() then return "fails", steps, TOO_BIG end
  if not ok then return "fails", steps, type(what) == "string" and what or "the script raised an error" end
  if status(run[1]) == "dead" then return "returns", steps, what end
  if a == globals.world or a == globals.dice then
    return "fails", steps, "write " .. names[what] .. " with a dot, not a colon"
  end
  return "asks", steps, names[what] or what, a, b, c, d, e
end

-- Returns the line and the part at which a run stands, and lets go of all that the run holds.
function sandbox.abandon(run)
  local line, part
  for level = 0, 20 do
    local frame = debug.getinfo(run[1], level, "Sl")
    if frame and find(frame.source, "^=script") then
      line, part = frame.currentline, tonumber(string.sub(frame.source, 8))
      break
    end
  end
  run[1] = nil
  return line, part
end

function sandbox.first_line(fn)
  local defined = debug.getinfo(fn, "S")
  return defined.source == "=script0" and math.max(1, defined.linedefined) or 1
end

return sandbox
