package dev.seamline.store.sql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Keeps hold of the socket under a connection's TLS. The driver can only close the TLS socket, which waits for a write
 * that a frozen server never takes. The driver makes this class by its name.
 */
public final class PlainSockets extends SocketFactory {
    private static final ThreadLocal<@Nullable Socket> LAST = new ThreadLocal<>();

    /** The socket that the driver last made on this thread. */
    static @Nullable Socket take() {
        Socket socket = LAST.get();
        LAST.remove();
        return socket;
    }

    private static Socket keep(Socket socket) {
        LAST.set(socket);
        return socket;
    }

    @Override
    public Socket createSocket() {
        return keep(new Socket());
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return createSocket(InetAddress.getAllByName(host)[0], port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        return createSocket(InetAddress.getAllByName(host)[0], port, localHost, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return keep(new Socket(host, port));
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        return keep(new Socket(host, port, localHost, localPort));
    }
}
