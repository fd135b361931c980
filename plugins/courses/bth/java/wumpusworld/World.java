package wumpusworld;

/**
 * The world of BTH's simulator.
 *
 * The one that an agent is handed passes each action to the referee, and holds only what has been
 * seen. A clone, or a world that an agent makes to train in, plays by the same rules by itself.
 */
public class World {
    public static final int DIR_UP = 0, DIR_RIGHT = 1, DIR_DOWN = 2, DIR_LEFT = 3;
    public static final String A_MOVE = "m", A_GRAB = "g", A_CLIMB = "c", A_SHOOT = "s";
    public static final String A_TURN_LEFT = "l", A_TURN_RIGHT = "r";
    public static final String BREEZE = "B", STENCH = "S", PIT = "P", WUMPUS = "W";
    public static final String GLITTER = "G", GOLD = "T", UNKNOWN = "U";

    /** Plays an action in the real game, and returns what the player then knows. */
    interface Referee {
        String carryOut(String action);
    }

    // A square is a set of bits, one for each of these letters.
    private static final String LETTERS = "BSPWGU";
    private static final int BREEZY = 1, SMELLY = 2, HAS_PIT = 4, HAS_WUMPUS = 8;
    private static final int GLITTERS = 16, UNSEEN = 32;
    private static final int[] STEP_X = {0, 1, 0, -1}, STEP_Y = {1, 0, -1, 0};
    // The course clears a dead wumpus and its stench only this far from the corner.
    private static final int CLEARED_SIDE = 4;

    private static final int MOST_ACTIONS_IN_A_CLONE = 1000000;

    private final int width, height;
    private final int[][] squares;
    private Referee referee;
    private boolean lacksTheMap;
    private int simulatedActions;
    private int playerX = 1, playerY = 1, direction = DIR_RIGHT, score;
    private boolean arrow = true, wumpusLives = true, inPit, gold, over;

    public World(int size) {
        this(size, size);
        squares[1][1] = 0;
    }

    public World(String[][] letters, int size, int x, int y, int facing) {
        this(size, size);
        for (int column = 1; column <= size; column++) {
            for (int row = 1; row <= size; row++) squares[column][row] = bitsOf(letters[column][row]);
        }
        playerX = x;
        playerY = y;
        direction = facing;
    }

    private World(int width, int height) {
        this.width = width;
        this.height = height;
        squares = new int[width + 1][height + 1];
        for (int[] column : squares) java.util.Arrays.fill(column, UNSEEN);
    }

    /** Returns the world of a real game, of which this much has been told. */
    static World playedBy(Referee referee, String told) {
        String[] words = told.split(" ");
        World world = new World(Integer.parseInt(words[0]), Integer.parseInt(words[1]));
        world.referee = referee;
        world.lacksTheMap = true;
        world.hear(told);
        return world;
    }

    /** The copy keeps the position, the direction and the visits. All else starts afresh. */
    public World cloneWorld() {
        World copy = new World(width, height);
        for (int x = 1; x <= width; x++) copy.squares[x] = squares[x].clone();
        copy.lacksTheMap = lacksTheMap;
        copy.playerX = playerX;
        copy.playerY = playerY;
        copy.direction = direction;
        return copy;
    }

    public int getPlayerX() { return playerX; }
    public int getPlayerY() { return playerY; }
    public int getDirection() { return direction; }
    public int getSize() { return width > height ? width : height; }
    public int getScore() { return score; }

    public boolean isInPit() { return inPit; }
    public boolean hasArrow() { return arrow; }
    public boolean wumpusAlive() { return wumpusLives; }
    public boolean hasGold() { return gold; }
    public boolean gameOver() { return over; }

    public boolean hasBreeze(int x, int y) { return shows(x, y, BREEZY); }
    public boolean hasStench(int x, int y) { return shows(x, y, SMELLY); }
    public boolean hasGlitter(int x, int y) { return shows(x, y, GLITTERS); }
    public boolean hasPit(int x, int y) { return shows(x, y, HAS_PIT); }
    public boolean hasWumpus(int x, int y) { return shows(x, y, HAS_WUMPUS); }
    public boolean hasPlayer(int x, int y) { return x == playerX && y == playerY; }
    public boolean isUnknown(int x, int y) { return holds(x, y, UNSEEN); }
    public boolean isVisited(int x, int y) { return isValidPosition(x, y) && !isUnknown(x, y); }

    public boolean isValidPosition(int x, int y) {
        return 1 <= x && x <= width && 1 <= y && y <= height;
    }

    public void addPit(int x, int y) { add(x, y, HAS_PIT, BREEZY); }
    public void addWumpus(int x, int y) { add(x, y, HAS_WUMPUS, SMELLY); }
    public void addGold(int x, int y) { add(x, y, GLITTERS, 0); }

    /** Returns true for a turn, a step taken, gold grabbed or an arrow fired. */
    public boolean doAction(String action) {
        if (over) return false;
        int x = playerX, y = playerY, facing = direction;
        boolean hadArrow = arrow;
        if (referee == null) {
            simulate(action);
        } else {
            hear(referee.carryOut(action));
        }
        return !hasPlayer(x, y) || direction != facing || arrow != hadArrow || gold;
    }

    private void hear(String told) {
        String[] words = told.split(" ");
        playerX = Integer.parseInt(words[2]);
        playerY = Integer.parseInt(words[3]);
        direction = Integer.parseInt(words[4]);
        score = Integer.parseInt(words[5]);
        arrow = !words[6].equals("0");
        gold = !words[7].equals("0");
        inPit = !words[8].equals("0");
        if (words[9].equals("1")) killWumpus();
        over = !words[10].equals("playing");
        // Things are told when they are first seen, and percepts in every turn.
        int things = squares[playerX][playerY] & (HAS_PIT | HAS_WUMPUS);
        squares[playerX][playerY] = things | bitsOf(words[11]);
    }

    private void simulate(String action) {
        if (lacksTheMap && ++simulatedActions > MOST_ACTIONS_IN_A_CLONE) {
            throw new wumpus_engine.Server.Fault("it plays a clone of the world until the game is"
                    + " over. That needs the hidden map, which no agent is given here.");
        }
        score -= 1;
        switch (action) {
            case A_TURN_LEFT: direction = (direction + 3) % 4; break;
            case A_TURN_RIGHT: direction = (direction + 1) % 4; break;
            case A_CLIMB: inPit = false; break;
            case A_MOVE: if (!inPit) step(); break;
            case A_SHOOT: if (arrow) shoot(); break;
            case A_GRAB: if (hasGlitter(playerX, playerY)) grab(); break;
            default: break;
        }
    }

    private void step() {
        int x = playerX + STEP_X[direction], y = playerY + STEP_Y[direction];
        if (!isValidPosition(x, y)) return;
        playerX = x;
        playerY = y;
        squares[x][y] &= ~UNSEEN;
        inPit = hasPit(x, y);
        over = hasWumpus(x, y);
        if (inPit) score -= 1000;
        if (over) score -= 1000;
    }

    private void shoot() {
        arrow = false;
        score -= 10;
        int x = playerX, y = playerY;
        for (; isValidPosition(x, y); x += STEP_X[direction], y += STEP_Y[direction]) {
            if (holds(x, y, HAS_WUMPUS)) killWumpus();
        }
    }

    private void grab() {
        squares[playerX][playerY] &= ~GLITTERS;
        score += 1000;
        gold = true;
        over = true;
    }

    private void killWumpus() {
        wumpusLives = false;
        for (int x = 1; x <= CLEARED_SIDE && x <= width; x++) {
            for (int y = 1; y <= CLEARED_SIDE && y <= height; y++) {
                squares[x][y] &= ~(HAS_WUMPUS | SMELLY);
            }
        }
    }

    private void add(int x, int y, int thing, int warning) {
        squares[x][y] |= thing;
        for (int way = 0; way < 4; way++) {
            int nextX = x + STEP_X[way], nextY = y + STEP_Y[way];
            if (isValidPosition(nextX, nextY)) squares[nextX][nextY] |= warning;
        }
    }

    private boolean holds(int x, int y, int bit) {
        return isValidPosition(x, y) && (squares[x][y] & bit) != 0;
    }

    private boolean shows(int x, int y, int bit) {
        return holds(x, y, bit) && !isUnknown(x, y);
    }

    private static int bitsOf(String letters) {
        int bits = 0;
        for (int index = 0; index < LETTERS.length(); index++) {
            if (letters.indexOf(LETTERS.charAt(index)) >= 0) bits |= 1 << index;
        }
        return bits;
    }
}
