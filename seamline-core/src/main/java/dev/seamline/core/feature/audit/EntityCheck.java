package dev.seamline.core.feature.audit;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Every entity can be read, keeps no failed timer, and a follower has its leader's owner. */
final class EntityCheck {
    private final Consumer<String> violations;
    private final Map<EntityId, @Nullable NodeId> owners = new HashMap<>();
    private final Map<EntityId, EntityId> leaders = new LinkedHashMap<>();

    EntityCheck(Consumer<String> violations) {
        this.violations = violations;
    }

    void entity(EntityRow row) {
        owners.put(row.id(), row.owner());
        if (row.leader() != null) {
            leaders.put(row.id(), row.leader());
        }
        if (row.problem() != null) {
            violations.accept(row.id() + " is set aside with a problem: " + row.problem());
        }
        FailedTimer.in(row).forEach(timer -> violations.accept(timer.described()));
        if (row.content().state() != null && !isJson(row.content().state())) {
            violations.accept("The state of " + row.id() + " cannot be read as JSON.");
        }
        if (!isJson(row.content().runtime())) {
            violations.accept("The runtime of " + row.id() + " cannot be read as JSON.");
        }
    }

    private static boolean isJson(String text) {
        try {
            return !Json.LENIENT.readTree(text).isMissingNode();
        } catch (JacksonException e) {
            return false;
        }
    }

    void finish() {
        leaders.forEach((follower, leader) -> {
            if (!owners.containsKey(leader)) {
                violations.accept(follower + " follows " + leader + ", which has no row.");
            } else if (!Objects.equals(owners.get(follower), owners.get(leader))) {
                violations.accept(follower + " has another owner than its leader " + leader + ".");
            }
        });
    }
}
