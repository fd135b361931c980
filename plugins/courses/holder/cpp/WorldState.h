// Fields in which an agent for Holder's simulator may keep its own notes. Nothing here fills them.
#ifndef WORLDSTATE_H
#define WORLDSTATE_H

#include <vector>

#include "Location.h"
#include "Orientation.h"

class WorldState {
public:
    int worldSize;
    Location agentLocation, wumpusLocation, goldLocation;
    Orientation agentOrientation;
    std::vector<Location> pitLocations;
    bool agentAlive, agentHasArrow, agentHasGold, agentInCave, wumpusAlive;
};

#endif
