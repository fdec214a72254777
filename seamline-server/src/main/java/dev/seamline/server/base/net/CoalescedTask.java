package dev.seamline.server.base.net;

import io.netty.channel.EventLoop;
import java.util.concurrent.atomic.AtomicBoolean;

/** A task that runs once on its loop, however often it was asked for since it last began. */
public final class CoalescedTask {
    private final AtomicBoolean coming = new AtomicBoolean();
    private final EventLoop loop;
    private final Runnable run;

    public CoalescedTask(EventLoop loop, Runnable task) {
        this.loop = loop;
        run = () -> {
            coming.set(false);
            task.run();
        };
    }

    public void request() {
        if (!coming.getAndSet(true)) {
            try {
                EventLoops.execute(loop, run);
            } catch (Error e) {
                // Or no later request would ever be heard.
                coming.set(false);
                throw e;
            }
        }
    }
}
