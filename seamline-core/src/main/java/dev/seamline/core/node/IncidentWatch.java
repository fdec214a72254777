package dev.seamline.core.node;

import dev.seamline.api.EntityId;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.SetAside;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Acts on what a batch has read of stuck handlers and crashes: it sets work aside, and takes up what is released. */
final class IncidentWatch extends Feature {
    private boolean storing;

    /** The culprit of the latest crashes, once the store has it. If it is gone from there, an operator has released it. */
    private @Nullable HandlerId convicted;

    IncidentWatch(Engine engine) {
        super(engine);
    }

    void read(Incidents incidents) {
        List<SetAside> all = new ArrayList<>(incidents.setAside());
        HandlerId culprit = slices.culpritOf(incidents.crashes());
        if (culprit == null || all.stream().anyMatch(one -> one.handler().equals(culprit))) {
            convicted = culprit;
        } else if (!culprit.equals(convicted)) {
            SetAside found = new SetAside(culprit, SetAside.Reason.CRASH);
            all.add(found);
            store(found);
        }
        runner.setAside().replace(all).forEach(this::takeUp);
    }

    /** A call that fails is made again after the next read. */
    private void store(SetAside found) {
        if (storing) {
            return;
        }
        storing = true;
        NodeId self = env.self();
        env.ports()
                .store()
                .call(
                        store -> {
                            store.setAside(self, found, "", /* evict= */ false);
                            return found;
                        },
                        stored -> {
                            storing = false;
                            env.probe().convicted(found.handler());
                        },
                        cause -> {
                            storing = false;
                            env.ports().observer().storeFailed(cause);
                        });
    }

    private void takeUp(HandlerId released) {
        EntityId entity = released.entity();
        if (entity == null || env.rules().isEphemeral(entity)) {
            residents.all().forEach(resident -> takeUp(resident, released.kind()));
        } else if (residents.get(entity) != null || env.self().equals(membership.pick(entity))) {
            // It may have gone dormant while its timer waited.
            owners.findOrClaim(entity, owner -> {}, found -> {
                Resident resident = residents.running(entity);
                if (resident != null) {
                    takeUp(resident, released.kind());
                }
            });
        }
    }

    /** Its ticks start again, and its failed timers are due. */
    private void takeUp(Resident resident, String kind) {
        if (resident.kind.name().equals(kind) && resident.runsHandlers()) {
            resident.runtime.timers = resident.runtime.timers.retrying(failure -> true, env.nowMs());
        }
        resident.touch();
        if (resident.ephemerals != null) {
            resident.ephemerals.members().forEach(member -> takeUp(member, kind));
        }
    }
}
