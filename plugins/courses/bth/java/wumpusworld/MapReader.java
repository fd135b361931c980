package wumpusworld;

import java.util.Vector;

/** Gives only the three maps that the course's reader appends. The teacher's stay hidden. */
public class MapReader {
    public Vector<WorldMap> readMaps() {
        Vector<WorldMap> maps = new Vector<>();
        for (int seed : new int[] {42, 1977, 1990}) maps.add(MapGenerator.getRandomMap(seed));
        return maps;
    }
}
