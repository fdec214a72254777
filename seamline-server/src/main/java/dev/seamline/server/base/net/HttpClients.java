package dev.seamline.server.base.net;

import java.lang.ref.SoftReference;
import java.net.http.HttpClient;

/**
 * Gives an HTTP client that works. The JDK's has a thread that ends without a word at an {@link OutOfMemoryError}, so
 * a new client is made whenever the heap has run out. It follows no redirect.
 */
public final class HttpClients {
    /** The JVM clears it before it throws any such error. */
    private SoftReference<Object> heapLasted = new SoftReference<>(new Object());

    private HttpClient client = newClient();

    public synchronized HttpClient current() {
        if (heapLasted.get() == null) {
            SoftReference<Object> fresh = new SoftReference<>(new Object());
            client = newClient();
            heapLasted = fresh;
        }
        return client;
    }

    private static HttpClient newClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }
}
