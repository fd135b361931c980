-- An arrow that comes back kills the hunter, or leaves a wound that cuts the hunt short.

function struck()
  if dice.chance(values.survives) then
    local days, most = world.count("days"), values.days_when_wounded
    world.set_count("days", days > most and most or (days + 1) // 2)
    world.tell("wounded")
  elseif world.attempt { type = "harm", tag = "arrow" } then
    world.tell("arrow")
  end
  return true
end
