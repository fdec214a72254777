package dev.seamline.protocol;

import org.jspecify.annotations.Nullable;

/**
 * The bits that bring one body up to date, or add it. All who see a body need the same few pieces in a tick, so each
 * is kept, by the body's number and the base's age, until another takes its place.
 */
final class Pieces {
    private static final int AGES = 4;
    private static final int MOST_BODIES = 4_096;
    private static final int MOST_BITS = 1 << 22;

    private final BitWriter out = new BitWriter();

    /** Two for each piece: the sample in the base, or null for a newcomer, and the one that it leads to. */
    private @Nullable Body[] samples = new Body[0];

    /** For a newcomer, the snapshot's tick. */
    private long[] ages = new long[0];

    private int[] firstBytes = new int[0];
    private int[] sizesInBits = new int[0];
    private int mask;

    Pieces() {
        forget(1);
    }

    /** Drops all pieces, and makes room for those of so many bodies. */
    void forget(int bodies) {
        int places = AGES * Integer.highestOneBit(2 * Math.max(1, Math.min(bodies, MOST_BODIES)) - 1);
        mask = places - 1;
        samples = new Body[2 * places];
        if (ages.length < places) {
            ages = new long[places];
            firstBytes = new int[places];
            sizesInBits = new int[places];
        }
        out.reset();
    }

    /** The place of the piece that leads from one sample to another, or -1 if they are not of the same body. */
    int update(int number, Body was, Body now, long age) {
        int place = (AGES * number + (int) (age & (AGES - 1))) & mask;
        if (!holds(place, was, now, age)) {
            if (!now.id().equals(was.id())) {
                return -1;
            }
            start(place, was, now, age);
            writeUpdate(was, now, age);
            end(place);
        }
        return place;
    }

    /** The place of the piece that adds a body to a snapshot of this tick. */
    int add(int number, Body body, long tick) {
        int place = (AGES * number) & mask;
        if (!holds(place, null, body, tick)) {
            start(place, null, body, tick);
            out.text(body.id());
            change(Body.blank(body.id(), tick), body, 0);
            end(place);
        }
        return place;
    }

    int sizeInBits(int place) {
        return sizesInBits[place];
    }

    void copy(int place, BitWriter to) {
        to.copy(out, firstBytes[place], sizesInBits[place]);
    }

    @SuppressWarnings("ReferenceEquality") // Reading the samples is what a kept piece saves.
    private boolean holds(int place, @Nullable Body was, Body now, long age) {
        return samples[2 * place] == was && samples[2 * place + 1] == now && ages[place] == age;
    }

    private void start(int place, @Nullable Body was, Body now, long age) {
        if (out.sizeInBits() > MOST_BITS) {
            forget((mask + 1) / AGES);
        }
        samples[2 * place] = was;
        samples[2 * place + 1] = now;
        ages[place] = age;
        firstBytes[place] = out.sizeInBits() / Byte.SIZE;
    }

    private void end(int place) {
        sizesInBits[place] = out.sizeInBits() - Byte.SIZE * firstBytes[place];
        out.pad();
    }

    private void writeUpdate(Body was, Body now, long age) {
        if (was.tick() == now.tick() && was.equals(now)) {
            out.bits(DeltaWriter.SAME, DeltaWriter.TAG_BITS);
        } else if (now.tick() == was.tick() + age
                && now.vxCenti() == was.vxCenti()
                && now.vyCenti() == was.vyCenti()
                && now.zCenti() == was.zCenti()
                && now.turn() == was.turn()
                && now.life() == was.life()
                && now.jumpTick() == was.jumpTick()
                && now.viewJson().equals(was.viewJson())) {
            out.bits(DeltaWriter.MOVED, DeltaWriter.TAG_BITS);
            move(was, now);
        } else {
            out.bits(DeltaWriter.CHANGED, DeltaWriter.TAG_BITS);
            change(was, now, age);
        }
    }

    private void move(Body was, Body now) {
        long elapsed = now.tick() - was.tick();
        out.signed(now.xCenti() - (was.xCenti() + was.vxCenti() * elapsed));
        out.signed(now.yCenti() - (was.yCenti() + was.vyCenti() * elapsed));
    }

    private void change(Body was, Body now, long age) {
        out.signed(now.tick() - (was.tick() + age));
        move(was, now);
        out.signed((long) now.zCenti() - was.zCenti());
        out.signed((long) now.vxCenti() - was.vxCenti());
        out.signed((long) now.vyCenti() - was.vyCenti());
        out.signed((byte) (now.turn() - was.turn()));
        // Both seldom change, so they share one bit.
        boolean unbroken = now.life() == was.life() && now.jumpTick() == was.jumpTick();
        out.bits(unbroken ? 1 : 0, 1);
        if (!unbroken) {
            out.signed(now.life() - was.life());
            out.bits(now.jumpTick() == 0 ? 0 : 1, 1);
            if (now.jumpTick() != 0) {
                out.signed(now.tick() - now.jumpTick());
            }
        }
        out.newText(was.viewJson(), now.viewJson());
    }
}
