package dev.seamline.api.spec;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import java.util.List;
import java.util.stream.Stream;

/** A handler with its types erased. Those that take no record, such as a tick's, ignore the argument; only messages use the delivery. */
@FunctionalInterface
public interface Handler {
    void handle(Entity<?> entity, Record argument, Delivery delivery);

    /** What the engine runs, each as a transaction of its own, for a notice that several features may handle. */
    default List<Handler> parts() {
        return List.of(this);
    }

    /** The handlers of one notice, in the order of their definition. */
    record Several(List<Handler> parts) implements Handler {
        public static Handler of(Handler earlier, Handler later) {
            return new Several(Stream.concat(earlier.parts().stream(), later.parts().stream())
                    .toList());
        }

        @Override
        public void handle(Entity<?> entity, Record argument, Delivery delivery) {
            parts.forEach(part -> part.handle(entity, argument, delivery));
        }
    }
}
