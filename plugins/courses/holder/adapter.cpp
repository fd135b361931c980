// Calls an Agent as Holder's simulator does. The agent's code comes in the middle, so that what it
// defines, macros too, cannot change what is above, and what is below needs few names.

#include "Action.h"
#include "Percept.h"

namespace wumpus_engine {
int number_in(const char *text);
void *make();
void destroy(void *agent);
void initialize(void *agent);
int process(void *agent, Percept &percept);
void game_over(void *agent, int score);

static void *agent;

void forget() {
    if (agent) destroy(agent);
    __builtin_free(agent);
    agent = 0;
}

void begin() {
    if (!agent) agent = make();
    initialize(agent);
}

const char *act(const char *bits) {
    Percept percept(bits[0] == '1', bits[1] == '1', bits[2] == '1', bits[3] == '1', bits[4] == '1');
    int action = process(agent, percept);
    // The one that is left over is GOFORWARD, which some years' headers call FORWARD.
    return action == TURNLEFT     ? "left"
           : action == TURNRIGHT  ? "right"
           : action == GRAB       ? "grab"
           : action == SHOOT      ? "shoot"
           : action == CLIMB      ? "climb"
           : unsigned(action) < 6 ? "forward"
                                  : 0;
}

void end(const char *score) {
    if (agent) game_over(agent, number_in(score));
}
}

#include <new>
#define main unused_main
#include "THE_AGENT"

// Zeroed memory makes a member that was never set the same in every run.
void *wumpus_engine::make() { return ::new (__builtin_calloc(1, sizeof(::Agent))) ::Agent(); }
void wumpus_engine::destroy(void *it_) { ((::Agent *)it_)->~Agent(); }
void wumpus_engine::initialize(void *it_) { ((::Agent *)it_)->Initialize(); }
int wumpus_engine::process(void *it_, Percept &in_) { return ((::Agent *)it_)->Process(in_); }
void wumpus_engine::game_over(void *it_, int in_) { ((::Agent *)it_)->GameOver(in_); }
