package wumpusworld;

import java.util.ArrayList;
import java.util.List;

/** A layout, from which an agent can make worlds to train in. */
public class WorldMap {
    private final int size;
    private final List<int[]> pits = new ArrayList<>();
    private int[] wumpus, gold;

    public WorldMap(int size) {
        this.size = size;
    }

    public int getSize() { return size; }
    public void addWumpus(int x, int y) { wumpus = new int[] {x, y}; }
    public void addGold(int x, int y) { gold = new int[] {x, y}; }
    public void addPit(int x, int y) { pits.add(new int[] {x, y}); }

    public boolean hasPit(int x, int y) {
        for (int[] pit : pits) {
            if (pit[0] == x && pit[1] == y) return true;
        }
        return false;
    }

    public World generateWorld() {
        World world = new World(size);
        world.addWumpus(wumpus[0], wumpus[1]);
        world.addGold(gold[0], gold[1]);
        for (int[] pit : pits) world.addPit(pit[0], pit[1]);
        return world;
    }
}
