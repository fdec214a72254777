package dev.seamline.server.edge.login;

import com.nimbusds.jose.Payload;
import dev.seamline.api.EntityId;
import java.math.BigDecimal;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The claim that names the player. Two values that differ never give the same name. */
record NameClaim(String claim) {
    private static final JsonMapper EXACT = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    /** From here on, a double stands for several whole numbers. */
    private static final double INEXACT = 0x1p53;

    /** Throws {@link TokenRefusedException} if the payload names nobody. */
    String nameIn(Payload payload) {
        Object value = payload.toJSONObject().get(claim);
        Optional<String> found = value instanceof Double rounded
                ? exactNumber(payload, rounded)
                : value instanceof String || value instanceof Long ? Optional.of(value.toString()) : Optional.empty();
        String name = found.orElseThrow(
                () -> new TokenRefusedException("The token has no text or exact whole number in " + claim + "."));
        // It stands in for any byte that could not be decoded.
        if (name.contains("\uFFFD")) {
            throw new TokenRefusedException("The token's " + claim + " is not in UTF-8.");
        }
        try {
            return EntityId.player(name).name();
        } catch (IllegalArgumentException e) {
            throw new TokenRefusedException("The token's " + claim + " is empty, too long, or holds a NUL.");
        }
    }

    /** Nimbus rounds what does not fit a long, so the number is read again. */
    private Optional<String> exactNumber(Payload payload, double rounded) {
        try {
            JsonNode number = EXACT.readTree(payload.toString()).path(claim);
            if (number.isIntegralNumber()) {
                return Optional.of(number.bigIntegerValue().toString());
            }
            // Some issuers write each number as a double. The name keeps that form, such as 7.0, since accounts have
            // it.
            boolean exact = Math.abs(rounded) < INEXACT
                    && number.decimalValue().compareTo(BigDecimal.valueOf((long) rounded)) == 0;
            return exact ? Optional.of(Double.toString(rounded)) : Optional.empty();
        } catch (JacksonException | NumberFormatException e) {
            return Optional.empty();
        }
    }
}
