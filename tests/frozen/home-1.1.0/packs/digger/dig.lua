function beat()
  local square = dice.place()
  if #world.things_at(square) == 0 then world.reshape { [square] = false } end
end

function sense() world.show("lit", true) end
