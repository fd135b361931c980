package wumpusworld;

/** A square with a priority, by which squares are ordered. */
public class Location implements Comparable<Location> {
    public int x, y, prio;

    public Location(int x, int y) {
        this(x, y, 0);
    }

    public Location(int x, int y, int prio) {
        this.x = x;
        this.y = y;
        this.prio = prio;
    }

    public int compareTo(Location other) {
        return Integer.compare(prio, other.prio);
    }
}
