package dev.seamline.api;

/** Who is shown a {@linkplain KindRules#component component}. */
public enum Visibility {
    /** No client. */
    SERVER,
    /** The client of the player who has it. */
    OWNER,
    /** That client, and all clients and handlers that see the entity's body. */
    PUBLIC
}
