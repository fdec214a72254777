package dev.seamline.core.engine.ownership;

import dev.seamline.api.Goods;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.RuntimeData;
import java.util.Map;
import java.util.Set;

/** Brings what an entity holds beside its state up to date when it is loaded, so that nothing later meets an old shape. */
final class ResidentUpgrade {
    private ResidentUpgrade() {}

    @SuppressWarnings("ReferenceEquality") // The upgrader returns the very map that needs nothing.
    static void apply(Env env, Resident resident) {
        Rulebook rules = env.rules();
        Map<String, Goods.ItemData> stored = resident.wallet.items();
        Map<String, Goods.ItemData> items = rules.items().upgraded(stored, cause -> {
            env.failed(resident.id, "upgrading an item", cause);
            // Its client is no longer told of that item.
            resident.upgraded = true;
        });
        if (items != stored) {
            resident.wallet = resident.wallet.withItems(items);
            resident.upgraded = true;
        }
        RuntimeData runtime = resident.runtime;
        if (runtime.sessions != null) {
            boolean toldInPart =
                    resident.state != null && (resident.state.hasUnknownFields() || resident.components.holdUnknown());
            resident.upgraded |= toldInPart || runtime.toldInPart;
            runtime.toldInPart = toldInPart;
            resident.upgraded |= runtime.sessions.events().upgrade(event -> upgraded(env, resident, event));
        }
        Set<String> retired = rules.game().retired();
        if (!retired.isEmpty()) {
            runtime.timers = runtime.timers.withoutTypes(retired);
        }
    }

    /** One whose upgrade fails goes as it is, since the client could never get past a gap. */
    private static Stored upgraded(Env env, Resident player, Stored event) {
        try {
            return env.rules().clientRecords().upgradedEvent(event);
        } catch (Throwable e) {
            env.failed(player.id, "upgrading the event " + event.type(), e);
            return event;
        }
    }
}
