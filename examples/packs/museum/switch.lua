-- The shutter is a wall until the player comes to the switch.
function meet(switch, player)
  local door = world.square(table.unpack(values.door))
  if world.is_wall(door) then
    world.reshape { [door] = true }
    world.tell("opened", { at = door })
  end
end
