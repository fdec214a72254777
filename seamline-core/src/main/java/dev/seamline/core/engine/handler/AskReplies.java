package dev.seamline.core.engine.handler;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.Stored;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an ask ends for each of its askers. Between them, the replies hold all the goods that the asked entity does not keep. */
public final class AskReplies {
    /** A reply to send. {@code from} is the entity that its addressee asked. */
    public record Outgoing(EntityId from, Envelope.Reply reply, Goods goods) {}

    private AskReplies() {}

    /** The part of an ask's goods that is for the asked entity. The rest only travels with it. */
    public static Goods offered(Envelope.Ask ask, Goods carried) {
        Goods offered = carried;
        for (int i = 1; i < ask.askers().size(); i++) {
            Asker asker = ask.askers().get(i);
            offered =
                    offered.without(Asker.of(carried, asker.takings())).without(Asker.of(carried, asker.resultGoods()));
        }
        return offered;
    }

    /** Each asker gets back what it put in. */
    public static List<Outgoing> refused(Envelope.Ask ask, Goods carried, Verdict why) {
        List<Outgoing> replies = new ArrayList<>(ask.askers().size());
        Envelope.Returned refusal = new Envelope.Returned(why.cause(), why.detail());
        EntityId asked = ask.to();
        Goods left = carried;
        for (int i = ask.askers().size() - 1; i >= 0; i--) {
            Asker asker = ask.askers().get(i);
            Goods back = i == 0 ? left : Asker.of(carried, asker.stake());
            add(replies, asked, new Envelope.Reply(asker.id(), asker.action(), asker.question(), refusal), back);
            left = left.without(back);
            asked = asker.id();
        }
        return replies;
    }

    /** The result and its goods pass each asker that has no reply of its own. */
    static List<Outgoing> granted(Envelope.Ask ask, Goods carried, @Nullable Stored result, Goods goods) {
        List<Outgoing> replies = new ArrayList<>(ask.askers().size());
        EntityId asked = ask.to();
        Stored passedResult = result;
        Goods passedGoods = goods;
        for (int i = ask.askers().size() - 1; i >= 0; i--) {
            Asker asker = ask.askers().get(i);
            Envelope.Reply reply = new Envelope.Reply(asker.id(), asker.action(), passedResult, null);
            Goods takings = Asker.of(carried, asker.takings());
            if (i == 0 || asker.result() != null) {
                add(replies, asked, reply, passedGoods.and(takings));
                passedResult = asker.result();
                passedGoods = Asker.of(carried, asker.resultGoods());
            } else {
                add(replies, asked, reply, takings);
            }
            asked = asker.id();
        }
        return replies;
    }

    private static void add(List<Outgoing> replies, EntityId from, Envelope.Reply reply, Goods goods) {
        if (reply.action() != null || reply.body() != null || !goods.isEmpty()) {
            replies.add(new Outgoing(from, reply, goods));
        }
    }
}
