// The actions of Holder's simulator.
#ifndef ACTION_H
#define ACTION_H

#include <vector>

using namespace std;  // Agents rely on it.

enum Action { GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT, CLIMB };
typedef vector<Action> ActionList;

inline void PrintAction(Action action) {
    const char *names[] = {"GOFORWARD", "TURNLEFT", "TURNRIGHT", "GRAB", "SHOOT", "CLIMB"};
    __builtin_printf("%s", unsigned(action) < 6 ? names[action] : "?");
}

#endif
