package dev.seamline.store.commit;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Digest;
import dev.seamline.core.store.UsedKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How an erased player's once-only keys are stored: they stay used, and show neither the player nor the key. */
public final class ErasedKeys {
    private ErasedKeys() {}

    /** Stored rows hold it, so it must never change. */
    public static UsedKey.Name hashed(UsedKey.Name name) {
        String player = name.entity().text();
        return new UsedKey.Name(EntityId.of("erased", hash("player", player)), hash(player, name.key()));
    }

    /** The players' keys among these, each under the name that it would have after an erasure. */
    static Map<UsedKey.Name, UsedKey.Name> byHash(List<UsedKey.Name> names) {
        return names.stream()
                .filter(name -> name.entity().kind().equals(EntityId.PLAYER))
                .collect(Collectors.toMap(ErasedKeys::hashed, Function.identity()));
    }

    /** 128 bits, so that no two names meet. */
    private static String hash(String label, String text) {
        return HexFormat.of().toHexDigits(Digest.of('1' + label, text))
                + HexFormat.of().toHexDigits(Digest.of('2' + label, text));
    }
}
