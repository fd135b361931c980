-- Shoot an arrow; with none left, throw a rock; with neither, waste the day.
-- What a missile does to a thing is up to that thing's `struck`.

-- Returns true if something stopped the arrow.
local function fly(path)
  local at, astray = world.player.at, false
  for _, aim in ipairs(path) do
    if not astray and not world.leads(at, aim) then
      astray = true
      world.tell("astray", { aim = aim })
    end
    if astray then aim = dice.pick(world.exits(at)) end
    if not aim then return false end
    at = aim
    if world.strike(at, "arrow") then return true end
  end
end

local function shoot(path)
  world.add("arrows", -1)
  world.add("shots", 1)
  world.tell("shot", { path = path })
  if not fly(path) then
    world.tell("miss")
    world.signal("miss")
  end
  world.signal("twang")
end

-- The hidden counter `throwing` lets `struck` tell a rock from an arrow.
local function throw(room)
  world.add("rocks", -1)
  world.tell("thrown", { to = room, path = { room } })
  world.set_count("throwing", 1)
  local stopped = world.leads(world.player.at, room) and world.strike(room, "rock")
  world.set_count("throwing", 0)
  if not stopped then world.tell("wasted") end
end

function act(rooms)
  if world.count("arrows") > 0 then
    shoot(rooms)
  elseif world.count("rocks") > 0 then
    throw(rooms[1])
  else
    world.tell("empty-handed")
  end
end
