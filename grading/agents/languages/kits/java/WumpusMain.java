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

    protected java.lang.Object act(boolean[] bits) throws java.lang.Exception {
        return agent.getAction(bits[0], bits[1], bits[2], bits[3], bits[4]);
    }
}
