// The base class of an agent for UCI's simulator. Derive MyAI from it.
#ifndef AGENT_LOCK
#define AGENT_LOCK

class Agent {
public:
    enum Action { TURN_LEFT, TURN_RIGHT, FORWARD, SHOOT, GRAB, CLIMB };

    virtual Action getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream) = 0;
};

#endif
