-- Each day uses up a day's food, the first day too. The hunter starves when there is none to use.

function setup()
  local supplies = 10 + dice.between(1, 20) // 2
  world.set_count("days", supplies - 1)
end

function beat()
  world.add("days", -1)
  world.signal("dawn")
  local days = world.count("days")
  if days < 0 then
    world.set_count("days", 0)
    if world.attempt { type = "harm", tag = "starved" } then world.tell("starved") end
  elseif days == 0 then
    world.tell("last-day")
  end
end
