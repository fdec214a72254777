package dev.seamline.testkit.plant;

import dev.seamline.api.Goods;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.sim.Cluster;
import java.util.List;

/** Bugs in the replies to asks that cross from one node to another. Each keeps the ledger in step, so that no sum shows it. */
final class AskBugs {
    private AskBugs() {}

    /** A result is written twice, under two numbers. Only the first has the goods. */
    static void answeredTwice(Cluster cluster) {
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Message reply : repliesIn(writes, /* refusals= */ false)) {
                Message.Key second =
                        new Message.Key(reply.to(), node, -reply.key().number());
                writes.sent().add(reply.with(Goods.NONE).postponed(second, reply.wakeAtMs()));
            }
        });
    }

    /** The goods of a refusal go to the entity that has refused. */
    static void refusalKeepsGoods(Cluster cluster) {
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Message refusal : repliesIn(writes, /* refusals= */ true)) {
                Message.Key key =
                        new Message.Key(refusal.from(), node, -refusal.key().number());
                Cause cause = new Cause(OperationId.TIMER.of(refusal.from(), key.number()), Cause.REFUSED, null);
                refusal.goods()
                        .amounts()
                        .forEach((asset, amount) -> writes.transfers()
                                .add(new Transfer(
                                        refusal.to(), refusal.from(), asset, amount, cause, refusal.wakeAtMs())));
                writes.sent().set(writes.sent().indexOf(refusal), refusal.with(Goods.NONE));
                writes.sent()
                        .add(new Message(
                                key, refusal.to(), Message.Kind.REWARD, null, refusal.goods(), 0, refusal.wakeAtMs()));
            }
        });
    }

    private static List<Message> repliesIn(Writes writes, boolean refusals) {
        return writes.sent().stream()
                .filter(message ->
                        Envelope.in(message) instanceof Envelope.Reply reply && (reply.returned() != null) == refusals)
                .toList();
    }
}
