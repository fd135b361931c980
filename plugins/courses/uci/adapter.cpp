// Calls a MyAI as UCI's simulator does. The agent's code comes in the middle, so that what it
// defines, macros too, cannot change what is above, and what is below needs few names.

#include "Agent.hpp"

namespace wumpus_engine {
Agent *make(void *room);
unsigned long size_of_agent();

static void *room;
static Agent *agent;

// The course holds an agent by its base class, whose destructor is not virtual: none is run.
void forget() {
    __builtin_free(room);
    room = agent = 0;
}

// Zeroed memory makes a member that was never set the same in every run.
void begin() {
    if (!agent) agent = make(room = __builtin_calloc(1, size_of_agent()));
}

const char *act(const char *bits) {
    int action = agent->getAction(
        bits[0] == '1', bits[1] == '1', bits[2] == '1', bits[3] == '1', bits[4] == '1');
    return action == Agent::FORWARD      ? "forward"
           : action == Agent::TURN_LEFT  ? "left"
           : action == Agent::TURN_RIGHT ? "right"
           : action == Agent::GRAB       ? "grab"
           : action == Agent::SHOOT      ? "shoot"
           : action == Agent::CLIMB      ? "climb"
                                         : 0;
}

void end(const char *) {}
}

#include <new>
#define main unused_main
#include "THE_AGENT"

unsigned long wumpus_engine::size_of_agent() { return sizeof(::MyAI); }
Agent *wumpus_engine::make(void *wumpus_room) { return ::new (wumpus_room) ::MyAI(); }
