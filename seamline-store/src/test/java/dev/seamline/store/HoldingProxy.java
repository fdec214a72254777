package dev.seamline.store;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Sits before PostgreSQL, counts round trips, and can hold one back as a frozen process or a slow link would. */
final class HoldingProxy implements AutoCloseable {
    enum Hold {
        EVERYTHING,
        COMMIT
    }

    final AtomicInteger roundTrips = new AtomicInteger();

    private final InetAddress loopback = InetAddress.getByName("127.0.0.1");
    private final ServerSocket listener = new ServerSocket(0, 50, loopback);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicReference<Hold> next = new AtomicReference<>();
    private final Semaphore held = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);
    private final AtomicInteger tripsUntilCut = new AtomicInteger(Integer.MAX_VALUE);
    private final int target;

    HoldingProxy(int target) throws IOException {
        this.target = target;
        threads.submit(this::accept);
    }

    String inFrontOf(String url) {
        return url.replace(":" + target + "/", ":" + listener.getLocalPort() + "/")
                + "&sslmode=disable&gssEncMode=disable";
    }

    void holdNext(Hold hold) {
        next.set(hold);
    }

    /** Lets so many more requests through, and then no reply and no connection, as if the client was killed. */
    void cutAfter(int trips) {
        tripsUntilCut.set(trips);
    }

    void awaitHeld() throws InterruptedException {
        held.acquire();
    }

    void release() {
        released.release();
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(loopback, target);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            sockets.addAll(List.of(client, server));
            threads.submit(() -> {
                try (client) {
                    return server.getInputStream().transferTo(client.getOutputStream());
                }
            });
            threads.submit(() -> {
                try (server) {
                    return forward(new DataInputStream(client.getInputStream()), server.getOutputStream());
                }
            });
        }
    }

    private Void forward(DataInputStream in, OutputStream out) throws IOException, InterruptedException {
        ByteArrayOutputStream trip = new ByteArrayOutputStream();
        copyBody(in, trip);
        trip.writeTo(out);
        trip.reset();
        int lastExecute = 0;
        for (int type = in.read(); type >= 0; type = in.read()) {
            if (type == 'E') {
                lastExecute = trip.size();
            }
            trip.write(type);
            copyBody(in, trip);
            // Sync and a simple query each end a round trip.
            if (type == 'S' || type == 'Q') {
                roundTrips.incrementAndGet();
                Hold hold = next.getAndSet(null);
                int passed = hold == Hold.COMMIT ? lastExecute : 0;
                out.write(trip.toByteArray(), 0, passed);
                if (hold != null) {
                    held.release();
                    released.acquire();
                }
                out.write(trip.toByteArray(), passed, trip.size() - passed);
                if (tripsUntilCut.decrementAndGet() == 0) {
                    close();
                }
                trip.reset();
            }
        }
        return null;
    }

    private static void copyBody(DataInputStream in, OutputStream out) throws IOException {
        int length = in.readInt();
        new DataOutputStream(out).writeInt(length);
        out.write(in.readNBytes(length - Integer.BYTES));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
