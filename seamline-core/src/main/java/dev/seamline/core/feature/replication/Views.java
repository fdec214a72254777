package dev.seamline.core.feature.replication;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.commit.UncommittedSpawns;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Union;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes what others see of a body. Nothing of its state gets out but what the game's view function returns, and its public components. */
final class Views extends Feature {
    /** A public view and the state that it was made from, and the {@code json} of that with the public components. */
    private record PublicView(String view, @Nullable State from, Rope components, String json) {}

    private static final Slot<PublicView> PUBLIC_VIEW = new Slot<>(Slot.Use.PUBLIC_VIEW);
    private static final PublicView NO_VIEW = new PublicView("", null, ComponentSet.NONE.forAll(), "");

    /** The time for all the views of one tick. */
    private static final int TICK_MS = 250;

    private final UncommittedSpawns uncommittedSpawns;
    private long slice;

    Views(Engine engine, UncommittedSpawns uncommittedSpawns) {
        super(engine);
        this.uncommittedSpawns = uncommittedSpawns;
    }

    PeerMessage.Ghost sample(Resident resident, Position at, long tick) {
        Space space = env.rules().requireGrid().spaceOf(at).walls();
        Body body = Samples.take(resident, scene.track(resident), at, space, tick, refresh(resident));
        return new PeerMessage.Ghost(resident.keeper().epoch, at.space(), body, resident.activity.asleep);
    }

    /** Returns the view to show, made anew if the state has changed and there is time. */
    private String refresh(Resident resident) {
        Function<Record, Record> view = resident.kind.view();
        State state = resident.state;
        PublicView shown = PUBLIC_VIEW.get(resident, () -> NO_VIEW);
        boolean outdated = view != null && state != null && state != shown.from();
        if (outdated && isSetAside(resident)) {
            return show(resident, shown, "", null);
        } else if (outdated && hasTurn(resident)) {
            return show(resident, shown, render(resident, requireNonNull(view), requireNonNull(state)), state);
        }
        // Components run none of the game's code, so they need no turn.
        return shown.components() == resident.components.forAll()
                ? shown.json()
                : show(resident, shown, shown.view(), shown.from());
    }

    private String show(Resident resident, PublicView before, String view, @Nullable State from) {
        Rope components = resident.components.forAll();
        // No handler makes them so large, but a build can: by a first value, an upgrade or a new visibility.
        boolean tooLarge = components.bytes() > env.limit(Limit.VIEW_BYTES);
        if (tooLarge && components != before.components()) {
            env.exceeded(
                    resident.id,
                    "showing public components",
                    WorkLimit.VIEW_BYTES,
                    "The public components may take at most " + env.limit(Limit.VIEW_BYTES)
                            + " bytes. The body is shown without them.");
        }
        String json = tooLarge || components == NO_VIEW.components()
                ? view
                : Union.of(new Leaf(null, view), components, Leaf.NOTHING).toString();
        if (uncommittedSpawns.isNamedIn(json)) {
            return before.json();
        }
        // The same text stays the same object, so that comparing two samples is comparing references.
        PublicView next = new PublicView(view, from, components, json.equals(before.json()) ? before.json() : json);
        PUBLIC_VIEW.set(resident, next);
        return next.json();
    }

    private boolean isSetAside(Resident resident) {
        return runner.setAside().covers(resident.id, Trigger.VIEW, resident.kind.name());
    }

    /** A tick's views are about to be made. Those for which there is no time stay as they were until the next. */
    void startTick() {
        slice = slices.slice(TICK_MS);
    }

    private boolean hasTurn(Resident resident) {
        if (slices.hasTurn(resident, Trigger.VIEW)) {
            return !slices.isOver(slice);
        }
        slices.await(resident, Trigger.VIEW, () -> {
            startTick();
            refresh(resident);
            agenda.sampleNext(resident);
        });
        return false;
    }

    /** False while the last sample's view is held back: for lack of time, or since it names a spawn that is not stored yet. */
    boolean isCurrent(Resident resident) {
        PublicView shown = PUBLIC_VIEW.get(resident, () -> NO_VIEW);
        return shown.components() == resident.components.forAll()
                && (resident.kind.view() == null || shown.from() == resident.state || isSetAside(resident));
    }

    private String render(Resident resident, Function<Record, Record> view, State state) {
        Operation operation = new Operation(Trigger.VIEW, resident.kind.name(), () -> OperationId.VIEW.of(resident.id));
        long startNs = env.probe().clockNs();
        env.probe().entered(resident.id, operation);
        try {
            String json = Json.writeRecord(view.apply(state.value()));
            if (Sizes.utf8(json) > env.limit(Limit.VIEW_BYTES)) {
                throw new LimitExceeded(
                        WorkLimit.VIEW_BYTES, "A view may take at most " + env.limit(Limit.VIEW_BYTES) + " bytes.");
            }
            return json;
        } catch (Throwable e) {
            env.ports().observer().threw(resident.id, operation, e);
            return "";
        } finally {
            long tookNs = env.probe().clockNs() - startNs;
            env.probe().left(tookNs);
            slices.charge(resident, operation, tookNs);
        }
    }
}
