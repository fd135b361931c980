package wumpusworld;

/**
 * An agent for BTH's simulator. It sweeps the cave row by row, and shoots ahead at a stench.
 * It heeds no breeze, and each fall costs 1000. Can you teach it to go round the pits?
 *
 * The simulator supplies World and Agent. Each map gets a new MyAgent.
 */
public class MyAgent implements Agent {
    private final World world;

    public MyAgent(World world) {
        this.world = world;
    }

    /** This is called until the game is over. A call may make any number of actions. */
    public void doAction() {
        int x = world.getPlayerX(), y = world.getPlayerY();
        if (world.hasGlitter(x, y)) {
            world.doAction(World.A_GRAB);
            return;
        }
        if (world.isInPit()) world.doAction(World.A_CLIMB);

        boolean eastward = y % 2 == 1;
        if (world.isValidPosition(eastward ? x + 1 : x - 1, y)) {
            face(eastward ? World.DIR_RIGHT : World.DIR_LEFT);
        } else {
            face(World.DIR_UP);
        }
        if (world.hasStench(x, y) && world.hasArrow()) world.doAction(World.A_SHOOT);
        world.doAction(World.A_MOVE);
    }

    private void face(int direction) {
        boolean isToTheLeft = (direction + 1) % 4 == world.getDirection();
        while (world.getDirection() != direction) {
            world.doAction(isToTheLeft ? World.A_TURN_LEFT : World.A_TURN_RIGHT);
        }
    }
}
