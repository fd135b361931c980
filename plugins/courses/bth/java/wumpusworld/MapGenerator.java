package wumpusworld;

/** Deals the same map for a seed as the course does. */
public class MapGenerator {
    private static final int SIZE = 4, PITS = 3;

    public static WorldMap getRandomMap(int seed) {
        java.util.Random dice = new java.util.Random(seed);
        WorldMap map = new WorldMap(SIZE);
        int[] wumpus = draw(dice, map), gold = draw(dice, map);
        map.addWumpus(wumpus[0], wumpus[1]);
        map.addGold(gold[0], gold[1]);
        for (int count = 0; count < PITS; count++) {
            int[] pit = draw(dice, map);
            map.addPit(pit[0], pit[1]);
        }
        return map;
    }

    /** Draws a square that is neither the start nor a pit. */
    private static int[] draw(java.util.Random dice, WorldMap map) {
        while (true) {
            int x = dice.nextInt(SIZE) + 1, y = dice.nextInt(SIZE) + 1;
            if ((x > 1 || y > 1) && !map.hasPit(x, y)) return new int[] {x, y};
        }
    }
}
