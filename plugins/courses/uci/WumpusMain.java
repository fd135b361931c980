/** Calls a MyAI as UCI's simulator does. Only a class in no package can name it. */
public final class WumpusMain extends wumpus_engine.Server {
    private Agent agent;

    public static void main(java.lang.String[] arguments) throws java.io.IOException {
        new WumpusMain().serve();
    }

    protected void load() throws java.lang.Exception {
        java.lang.Class.forName("MyAI");
    }

    protected void forget() {
        agent = null;
    }

    protected void begin() throws java.lang.Exception {
        if (agent == null) agent = new MyAI();
    }

    protected java.lang.String act(java.lang.String told) throws java.lang.Exception {
        Agent.Action action = agent.getAction(
                told.charAt(0) == '1', told.charAt(1) == '1', told.charAt(2) == '1',
                told.charAt(3) == '1', told.charAt(4) == '1');
        switch (java.lang.String.valueOf(action)) {
            case "FORWARD": return "forward";
            case "TURN_LEFT": return "left";
            case "TURN_RIGHT": return "right";
            case "GRAB": return "grab";
            case "SHOOT": return "shoot";
            case "CLIMB": return "climb";
            default: return noAction(action);
        }
    }
}
