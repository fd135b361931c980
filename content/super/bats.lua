-- Bats carry the hunter off, get in the way of arrows, and now and then move house.

local function migrate(colony)
  world.add("days", -dice.between(1, values.migration_days))
  world.tell("migration")
  local roosts = {}
  for _, room in ipairs(world.places()) do
    if not (world.holds(room, "wumpus") or world.holds(room, "pit") or world.holds(room, self.kind)) then
      table.insert(roosts, room)
    end
  end
  if #roosts > 0 then
    world.attempt { type = "move", thing = colony, to = dice.pick(roosts), tag = "wander" }
  end
end

-- Rooms are listed in the order that they had before their numbers were shuffled.
local function first_colony()
  for _, room in ipairs(world.places()) do
    for _, thing in ipairs(world.things_at(room)) do
      if thing.kind == self.kind then return thing end
    end
  end
end

function hear(signal)
  local colony = signal == "migration" and first_colony()
  if colony then migrate(colony) end
end

function meet(colony, hunter)
  if world.attempt { type = "move", thing = hunter, to = dice.place(), tag = self.kind } then
    world.add("days", -(world.count("days") // 4))
    world.tell("carried", { thing = self.kind, at = colony.at })
  end
end

function struck(colony)
  if world.count("throwing") > 0 then
    migrate(colony)
    return true
  elseif dice.chance(values.stops_arrow) then
    world.tell("snagged")
    return true
  end
end
