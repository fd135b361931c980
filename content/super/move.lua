-- Walk through an open tunnel. Staying put is not allowed.

local function listed(rooms)
  local set, words = {}, {}
  for _, room in ipairs(rooms) do set[room] = true end
  for room in pairs(set) do table.insert(words, room) end
  local last = table.remove(words)
  return #words > 0 and table.concat(words, ", ") .. " or " .. last or last
end

function act(rooms)
  local hunter, to = world.player, rooms[1]
  if not world.leads(hunter.at, to) then
    local exits = world.exits(hunter.at)
    if #exits == 0 then world.refuse("walled-in") end
    world.refuse("no-tunnel", { to = to, exits = listed(exits) })
  end
  world.attempt { type = "move", thing = hunter, to = to }
end

function sense()
  if world.playing and #world.exits(world.player.at) == 0 then world.tell("stuck") end
end
