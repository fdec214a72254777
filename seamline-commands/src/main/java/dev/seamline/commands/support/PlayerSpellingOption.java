package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.WrongUsageException;
import picocli.CommandLine.Option;

/** How a command's player is spelt. A login can be named {@code player/ada}, so a guess could erase the wrong player. */
final class PlayerSpellingOption {
    private static final String PREFIX = EntityId.PLAYER + '/';

    @Option(names = "--whole-id", description = "The player is given by its whole ID, such as player/ada.")
    boolean wholeId;

    EntityId read(String text) {
        if (text.startsWith(PREFIX) != wholeId) {
            throw new WrongUsageException(
                    wholeId
                            ? "With --whole-id, give a player's whole ID, such as player/ada."
                            : "That looks like a whole ID, so give the player's name without 'player/', or add --whole-id.");
        }
        return Words.id(wholeId ? text : PREFIX + text);
    }
}
