// What an agent senses in one turn of Holder's simulator.
#ifndef PERCEPT_H
#define PERCEPT_H

#include <vector>

using namespace std;  // Agents rely on it.

class Percept {
public:
    bool Stench, Breeze, Glitter, Bump, Scream;

    Percept() { SetPercept(false, false, false, false, false); }

    Percept(bool stench, bool breeze, bool glitter, bool bump, bool scream) {
        SetPercept(stench, breeze, glitter, bump, scream);
    }

    // Written out, for the same reason as Location's.
    Percept(const Percept &other) { *this = other; }
    Percept &operator=(const Percept &other) {
        SetPercept(other.Stench, other.Breeze, other.Glitter, other.Bump, other.Scream);
        return *this;
    }

    void SetPercept(bool stench, bool breeze, bool glitter, bool bump, bool scream) {
        Stench = stench, Breeze = breeze, Glitter = glitter, Bump = bump, Scream = scream;
    }

    void Print() const {
        __builtin_printf("stench %d, breeze %d, glitter %d, bump %d, scream %d\n",
                         Stench, Breeze, Glitter, Bump, Scream);
    }
};

typedef vector<Percept> PerceptList;

#endif
