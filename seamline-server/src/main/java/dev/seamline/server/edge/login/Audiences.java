package dev.seamline.server.edge.login;

import java.util.Collection;
import java.util.List;

/**
 * What a token's {@code aud} must hold.
 *
 * @param required each of these
 * @param alternatives and one of these, unless there are none
 */
public record Audiences(List<String> required, List<String> alternatives) {
    public Audiences {
        required = List.copyOf(required);
        alternatives = List.copyOf(alternatives);
    }

    public boolean accept(Collection<String> ofToken) {
        return ofToken.containsAll(required)
                && (alternatives.isEmpty() || ofToken.stream().anyMatch(alternatives::contains));
    }
}
