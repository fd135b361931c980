-- What may happen between one day and the next. Each is rolled by itself, in this order.

local function exits_but(room, closed)
  local open = {}
  for _, to in ipairs(world.exits(room)) do
    if to ~= closed then table.insert(open, to) end
  end
  return open
end

local function slide()
  for _, room in ipairs(dice.shuffled(world.places())) do
    local to = dice.pick(world.exits(room))
    if to then
      world.reshape { [room] = exits_but(room, to), [to] = exits_but(to, room) }
      world.tell("slide")
      return
    end
  end
end

function beat()
  if dice.chance(values.migration) then world.signal("migration") end
  if dice.chance(values.rock) and world.count("arrows") == 0 then
    world.add("rocks", 1)
    world.tell("rock")
  end
  if dice.chance(values.rats) then
    world.set_count("days", (world.count("days") + 1) // 2)
    world.tell("rats")
  end
  if dice.chance(values.slide) then slide() end
  if dice.chance(values.supplies) then
    world.add("days", dice.between(1, 4))
    world.tell("supplies")
  end
end
