package dev.seamline.api;

/** An entity that a client plays. */
public interface Player<S extends Record> extends Entity<S> {
    /** Sends the client a reliable event. It is shown once, in order, now or at the next login. */
    void emit(Record event);

    /**
     * Ends the client's session with this handler's commit, if the player is logged in. None of its later actions and
     * inputs runs. The client is told the first 300 characters of the reason and stops, and the player is logged out.
     * To keep it from logging in anew, use {@link PlayerRules#allowLoginIf}.
     */
    void disconnect(String reason);

    /** Whether the player is logged in: from its {@link PlayerRules#onConnect} to the end of its {@link PlayerRules#onDisconnect}. */
    boolean isOnline();

    /**
     * Whether its body is in the private space of a match that is being played. That shows once the player is on the
     * match's node, a few ticks after it was admitted or has logged in.
     */
    boolean isInMatchSpace();

    /** Whether an action would pass its {@link ActionRules#allowIf} and {@link PlayerRules#allowActionsIf} checks now. */
    boolean mayDo(Record action);
}
