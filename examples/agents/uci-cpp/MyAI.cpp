// The agent in ../uci, in C++. It runs here as it is: wumpus eval examples/agents/uci-cpp
// It goes on only from squares with no breeze and no stench, and comes back the way it went.

#include "MyAI.hpp"

Agent::Action MyAI::getAction(bool stench, bool breeze, bool glitter, bool bump, bool scream) {
    if (bump) {
        at = trail.back();
        trail.pop_back();
    }
    if (glitter) {
        hasGold = true;
        return GRAB;
    }
    if (!(stench || breeze || hasGold)) {
        for (int leftTurns : {0, 1, 3, 2}) {
            Square square = ahead(leftTurns);
            if (!tried.count(square) && square.first >= 0 && square.second >= 0) return goTo(square);
        }
    }
    return trail.empty() ? CLIMB : goTo(trail.back());
}

MyAI::Square MyAI::ahead(int leftTurns) const {
    const int east[] = {1, 0, -1, 0}, north[] = {0, 1, 0, -1};
    int way = (heading + leftTurns) % 4;
    return Square(at.first + east[way], at.second + north[way]);
}

Agent::Action MyAI::goTo(Square square) {
    if (square == ahead(3)) {
        heading += 3;
        return TURN_RIGHT;
    }
    if (square != ahead(0)) {
        heading += 1;
        return TURN_LEFT;
    }
    if (tried.insert(square).second) {
        trail.push_back(at);
    } else {
        trail.pop_back();
    }
    at = square;
    return FORWARD;
}
