package dev.seamline.server.base.time;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for work that may block, which do not keep the process alive. */
public final class Daemons {
    private Daemons() {}

    /** It refuses a task that finds so many {@code waiting}. */
    public static ThreadPoolExecutor pool(String name, int threads, int waiting) {
        DefaultThreadFactory named = new DefaultThreadFactory(name, /* daemon= */ true);
        return new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(waiting), named);
    }
}
