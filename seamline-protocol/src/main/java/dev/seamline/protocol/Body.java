package dev.seamline.protocol;

/**
 * An entity as others see it at one tick. Lengths are in hundredths of a unit, so both ends hold the same numbers.
 *
 * @param id the entity's ID, {@code kind/name}
 * @param tick when its owner took this sample; for a body on another node, often a tick before the snapshot's
 * @param vxCenti about how far it moves along x in a tick
 * @param turn its heading, in 256ths of a circle from the x axis towards the y axis
 * @param life rises each time that it starts a new life
 * @param viewJson its public view, with a field {@code #Name} for each public component, or empty if its kind has neither
 * @param jumpTick the first tick after its last jump, or 0 if that is more than {@link #JUMP_TICKS} ago
 */
public record Body(
        String id,
        long tick,
        int xCenti,
        int yCenti,
        int zCenti,
        int vxCenti,
        int vyCenti,
        int turn,
        long life,
        String viewJson,
        long jumpTick) {
    public static final int CENTI = 100;
    public static final int TURNS = 256;

    /** For how long a body's samples tell of a jump. */
    public static final int JUMP_TICKS = 128;

    /** A body that has not jumped of late. */
    public Body(
            String id,
            long tick,
            int xCenti,
            int yCenti,
            int zCenti,
            int vxCenti,
            int vyCenti,
            int turn,
            long life,
            String viewJson) {
        this(id, tick, xCenti, yCenti, zCenti, vxCenti, vyCenti, turn, life, viewJson, 0);
    }

    /** Rounds down, so that a body stays in its tile. The millionth makes up for 0.29 being a little less as a double. */
    public static int centi(double units) {
        return (int) Math.floor(units * CENTI + 1e-6);
    }

    public static int turnOf(double radians) {
        return Math.floorMod(Math.round(radians / (2 * Math.PI) * TURNS), TURNS);
    }

    public static double radiansOf(double turn) {
        return turn / TURNS * 2 * Math.PI;
    }

    public double x() {
        return (double) xCenti / CENTI;
    }

    public double y() {
        return (double) yCenti / CENTI;
    }

    public double z() {
        return (double) zCenti / CENTI;
    }

    /** The heading in radians. */
    public double heading() {
        return radiansOf(turn);
    }

    /** Whether a later sample's {@code jumpTick} tells of a jump after this one. */
    public boolean isBefore(long laterJumpTick) {
        return laterJumpTick != 0 && laterJumpTick != jumpTick;
    }

    /** What a body that enters the view is written against. */
    static Body blank(String id, long tick) {
        return new Body(id, tick, 0, 0, 0, 0, 0, 0, 0, "");
    }
}
