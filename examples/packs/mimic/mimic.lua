-- A chest that lies still until it is found. From then on it follows the player, a place behind,
-- and counts how often it is walked into. Its state is kept in its own properties.

function meet(chest, player)
  if not world.arrived(player) then return end
  local times = (world.get(chest, "meetings") or 0) + 1
  world.set(chest, "meetings", times)
  world.set(chest, "scent", player.at)
  if times == 1 then
    world.tell("mimic-wakes")
  elseif times < values.temper then
    world.tell("mimic-snaps", { times = times })
  elseif world.attempt { type = "harm", tag = "mimic" } then
    world.tell("mimic")
  end
end

-- The scent is where the player last was. When they leave it, the chest goes there.
function beat()
  local here = world.player.at
  for _, chest in ipairs(world.things(self.kind)) do
    local scent = world.get(chest, "scent")
    if scent and scent ~= here then
      world.set(chest, "scent", here)
      if chest.at ~= scent and chest.at ~= here and not world.is_passage(scent) then
        world.put(chest, scent)
        world.tell("mimic-follows")
      end
    end
  end
end
