package dev.seamline.core.feature.order;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.NodeId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way of an order that runs the game's code: another build may know it better, and it takes turns with other work. */
final class CommandRouter extends Feature {
    /** A command on its way. */
    private record Request(PeerMessage.PlaceOrder placed, CommandReader.Reading reading, Consumer<NodeId> forward) {
        Order order() {
            return placed.order();
        }
    }

    private final CommandReader reader;
    private final CommandExecutor executor;

    /** The commands that waited for one batch share one slice of time. */
    private long slicedBatch = -1;

    private long slice;

    CommandRouter(Engine engine) {
        super(engine);
        reader = new CommandReader(engine);
        executor = new CommandExecutor(engine);
    }

    void receive(PeerMessage.PlaceOrder placed, Consumer<NodeId> forward) {
        route(new Request(placed, reader.read(placed.order()), forward));
    }

    private void route(Request request) {
        EntityId id = request.order().entity();
        pipeline.open().readKey(requireNonNull(Orders.usedKey(request.order())));
        if (request.reading() instanceof CommandReader.Unreadable unreadable) {
            owners.find(id, request.forward(), found -> {
                Reply stored = executor.answerAgain(request.order(), unreadable, found);
                tell(request, stored == null ? unreadable.reply() : stored);
            });
            return;
        }
        Resident entity = residents.running(id);
        if (entity != null) {
            entity.activity.busyMs = env.nowMs();
            pipeline.open().readInbox(entity);
        }
        owners.findOrClaim(id, request.forward(), found -> tell(request, serve(request, found)));
    }

    /** Returns null if the command is routed again here, or is left for its gateway to send again. */
    private @Nullable Reply serve(Request request, BatchReads found) {
        Order order = request.order();
        Reply stored = executor.answerAgain(order, request.reading(), found);
        Resident entity = residents.running(order.entity());
        if (stored != null) {
            return stored;
        } else if (entity == null && activator.isSetAside(order.entity())) {
            return CommandResult.undecided(
                    Reply.Status.FAILED, "This build cannot read the stored row of " + order.entity() + ".");
        } else if (entity == null || slices.holdsInbox(entity)) {
            return null;
        } else if (!slices.hasTurn(entity, Trigger.COMMAND)) {
            slices.await(entity, Trigger.COMMAND, () -> route(request));
            return null;
        } else if (!found.emptiedInbox(entity) || isSliceOver()) {
            route(request);
            return null;
        }
        return executor.carryOut(order, (CommandReader.Decoded) request.reading(), entity, found);
    }

    private boolean isSliceOver() {
        if (slicedBatch != pipeline.open().number()) {
            slicedBatch = pipeline.open().number();
            slice = slices.slice(TimeSlices.SLICE_MS);
        }
        return slices.isOver(slice);
    }

    /** It waits for the next commit, since the key may have been used only just now. */
    private void tell(Request request, @Nullable Reply reply) {
        if (reply != null) {
            pipeline.tell(
                    request.placed().gateway(),
                    new PeerMessage.OrderAnswered(request.placed().number(), reply));
        }
    }
}
