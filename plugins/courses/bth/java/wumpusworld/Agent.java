package wumpusworld;

/** What the simulator calls. Implement it as MyAgent, with a constructor that takes a World. */
public interface Agent {
    void doAction();
}
