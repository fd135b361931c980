#ifndef MYAI_LOCK
#define MYAI_LOCK

#include <set>
#include <utility>
#include <vector>

#include "Agent.hpp"

class MyAI : public Agent {
public:
    Action getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream);

private:
    typedef std::pair<int, int> Square;

    Square ahead(int leftTurns) const;
    Action goTo(Square square);

    Square at{0, 0};
    int heading = 0;  // Left turns from east.
    std::set<Square> tried{at};
    std::vector<Square> trail;
    bool hasGold = false;
};

#endif
