package dev.seamline.testkit.check;

/** What Seamline promises. See docs/guarantees.md. */
public enum Promise {
    P1("one answer per action"),
    P2("one writer per entity"),
    P3("no input lost or repeated"),
    P4("a message lands once"),
    P5("goods are conserved"),
    P6("a key is used once"),
    P7("told means stored"),
    P8("everything resolves"),
    P9("everything is bounded"),
    P10("nothing fails in silence"),
    P11("one entity cannot stop the others"),
    P12("a handler sees one version of the content"),
    /** The run stopped with an exception, so it shows neither that a promise holds nor that a check can see it break. */
    NO_CRASH("nothing throws outside a handler"),
    /** Not Seamline's promise but the game's: an invariant of a test, or a handler that must not throw. */
    GAME("the game's own rules hold");

    private final String title;

    Promise(String title) {
        this.title = title;
    }

    /** Its name and its title, as in {@code P2 (one writer per entity)}. */
    String described() {
        return this + " (" + title + ")";
    }
}
