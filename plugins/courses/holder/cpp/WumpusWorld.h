// The header of Holder's world, which agents include for the headers that it brings.
// An agent that makes worlds of its own must hand in WumpusWorld.cc.
#ifndef WUMPUSWORLD_H
#define WUMPUSWORLD_H

#include "Action.h"
#include "Percept.h"
#include "WorldState.h"

class WumpusWorld {
public:
    WorldState currentState;
    Percept currentPercept;
    int numActions;

    WumpusWorld(int size);
    WumpusWorld(char *file);

    void Initialize();
    void ExecuteAction(Action action);
    void UpdatePercept();
    Percept &GetPercept();
    int GetScore();
    bool GameOver();
    void Print();
    void Write(const char *file);
};

#endif
