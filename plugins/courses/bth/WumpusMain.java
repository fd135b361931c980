package wumpusworld;

/** Calls a MyAgent as BTH's simulator does: again and again, until the game is over. */
public final class WumpusMain extends wumpus_engine.Server implements World.Referee {
    private static final int MOST_IDLE_CALLS = 1000000;

    private int idleCalls;

    public static void main(java.lang.String[] arguments) throws java.io.IOException {
        new WumpusMain().serve();
    }

    protected void load() throws java.lang.Exception {
        java.lang.Class.forName("THE_AGENT");
    }

    protected java.lang.String act(java.lang.String told) throws java.lang.Exception {
        World world = World.playedBy(this, told);
        THE_AGENT agent = new THE_AGENT(world);
        for (idleCalls = 0; !world.gameOver(); idleCalls++) {
            if (idleCalls == MOST_IDLE_CALLS) {
                throw new Fault("doAction() made no action in a million calls, at ["
                        + world.getPlayerX() + "," + world.getPlayerY() + "].");
            }
            agent.doAction();
        }
        return null;
    }

    public java.lang.String carryOut(java.lang.String action) {
        idleCalls = 0;
        java.lang.String told = play(verbOf(action));
        // The course has no step limit, so an agent need not notice one.
        if (told.contains(" over ")) throw new GameLeft();
        return told;
    }

    protected boolean isCourses(java.lang.String file) {
        return file.equals("World.java");
    }

    private static java.lang.String verbOf(java.lang.String action) {
        switch (action) {
            case "m": return "forward";
            case "l": return "left";
            case "r": return "right";
            case "g": return "grab";
            case "s": return "shoot";
            case "c": return "climb";
            default: return noAction('"' + action + '"');
        }
    }
}
