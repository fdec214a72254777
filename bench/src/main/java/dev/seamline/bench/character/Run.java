package dev.seamline.bench.character;

import java.util.Locale;

/** What the players do. */
enum Run {
    /** An action changes one number, and grants a coin. */
    NUMBER,
    /** An action changes one entry of the map in place. */
    ENTRY,
    /** An action copies the map, and changes one entry of the copy. */
    COPY,
    /** An action updates one unique item. */
    ITEM,
    /** Nobody acts, and a tick handler raises one number. */
    REST;

    /** The least that a character needs for this run. */
    Realm.Outfit emptiest() {
        return new Realm.Outfit(this == ENTRY || this == COPY ? 1 : 0, this == ITEM ? 1 : 0);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
