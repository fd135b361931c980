package wumpus_engine;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Stands in for Java's sources of chance, which cannot be seeded from outside. */
public final class Dice extends Random {
    static final Dice DICE = new Dice();

    public static Dice current() {
        return DICE;
    }

    public static double random() {
        return DICE.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, DICE);
    }

    public static void shuffle(List<?> list, Random random) {
        Collections.shuffle(list, random);
    }

    /** Random has these only from Java 17 on, but ThreadLocalRandom always had them. */
    public int nextInt(int least, int bound) {
        return least + nextInt(bound - least);
    }

    public double nextDouble(double bound) {
        return nextDouble() * bound;
    }

    public double nextDouble(double least, double bound) {
        return least + nextDouble(bound - least);
    }

    /** Near seeds give Random near first numbers, so the seed is stirred. */
    static void seed(String number) {
        DICE.setSeed(new java.util.SplittableRandom(Long.parseLong(number)).nextLong());
    }
}
