-- A pit takes any hunter, and some arrows.

traits = { "deadly" }

function meet()
  if world.attempt { type = "harm", tag = self.kind } then world.tell("pit") end
end

function struck()
  if world.count("throwing") == 0 and dice.chance(values.stops_arrow) then
    world.tell("swallowed")
    return true
  end
end
