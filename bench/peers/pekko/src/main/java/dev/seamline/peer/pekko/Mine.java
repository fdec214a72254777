package dev.seamline.peer.pekko;

import java.util.function.Consumer;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.sharding.typed.ShardingEnvelope;

/** The players of one kind, on a cluster's one member. */
final class Mine {
    private final ActorSystem<Void> system;
    private final ActorRef<ShardingEnvelope<Miner.Dig>> region;

    Mine(ActorSystem<Void> system, ActorRef<ShardingEnvelope<Miner.Dig>> region) {
        this.system = system;
        this.region = region;
    }

    /**
     * Returns what sends the player's actions, which {@code onAnswer} is given too. The answers go to one actor, which
     * costs Pekko less than an ask: that makes an actor and sets a timer for each call.
     */
    Runnable open(String id, Consumer<Runnable> onAnswer) {
        Behavior<Done> listener = Behaviors.setup(actor -> {
            Runnable send = sender(id, actor.getSelf());
            return Behaviors.receiveMessage(done -> {
                onAnswer.accept(send);
                return Behaviors.same();
            });
        });
        return sender(id, system.systemActorOf(listener, id, Props.empty()));
    }

    private Runnable sender(String id, ActorRef<Done> replyTo) {
        ShardingEnvelope<Miner.Dig> dig = new ShardingEnvelope<>(id, new Miner.Dig(replyTo));
        return () -> region.tell(dig);
    }
}
