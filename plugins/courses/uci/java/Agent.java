/** The base class of an agent for UCI's simulator. Derive MyAI from it. */
public abstract class Agent {
    public enum Action { TURN_LEFT, TURN_RIGHT, FORWARD, SHOOT, GRAB, CLIMB }

    public abstract Action getAction(
            boolean stench, boolean breeze, boolean glitter, boolean bump, boolean scream);
}
