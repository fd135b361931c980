-- The wumpus sleeps until a shot or a visit wakes it. Then it prowls, and never sleeps again.

traits = { "deadly", "killable" }

local function prowl(wumpus)
  if dice.chance(values.stays) then return end
  local ways = {}
  for _, room in ipairs(world.exits(wumpus.at)) do
    if not world.holds(room, "pit") and not world.holds(room, "bats") then
      table.insert(ways, room)
    end
  end
  if #ways > 0 then
    world.attempt { type = "move", thing = wumpus, to = dice.pick(ways), tag = "wander" }
  end
end

function hear(signal)
  for _, wumpus in ipairs(world.things(self.kind)) do
    local asleep = world.get(wumpus, "asleep")
    if signal == "twang" and asleep then
      world.set(wumpus, "asleep", false)
      world.tell("woken")
    elseif signal == "dawn" and not asleep then
      prowl(wumpus)
    end
  end
end

-- Not `meet`: a hunter who stays with the wumpus is eaten, though neither has moved.
function judge()
  for _, wumpus in ipairs(world.things(self.kind)) do
    if wumpus.at == world.player.at then
      if world.get(wumpus, "asleep") then
        world.set(wumpus, "asleep", false)
        world.tell("alarm")
      elseif world.attempt { type = "harm", tag = "wumpus" } then
        world.tell("wumpus")
      end
    end
  end
end

function struck(wumpus)
  if world.count("throwing") > 0 and not dice.chance(values.rock_kills) then
    world.tell("bounced")
    return true
  end
  world.remove(wumpus)
  world.tell("hit")
  if #world.things(self.kind) == 0 then
    world.tell("won")
    world.finish("won")
  end
  return true
end
