package dev.seamline.server.edge.gateway;

import dev.seamline.server.base.net.Hashes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Makes a QUIC client prove that it receives at its address before it gets a connection, so packets with a false sender
 * cost no memory and no signature. A token is its time of issue, a MAC, and the client's first connection ID.
 */
final class AddressTokens implements QuicTokenHandler {
    static final int VALID_MS = 10_000;

    private static final int MAC_BYTES = 32;
    private static final int ID_OFFSET = Long.BYTES + MAC_BYTES;
    private static final int MAX_ID_BYTES = 20;
    private static final int REFUSED = -1;

    private final BooleanSupplier hasRoom;
    private final LongSupplier clockMs;
    private final byte[] key = new byte[MAC_BYTES];

    AddressTokens(BooleanSupplier hasRoom, LongSupplier clockMs) {
        this.hasRoom = hasRoom;
        this.clockMs = clockMs;
        new SecureRandom().nextBytes(key);
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf id, InetSocketAddress sender) {
        long nowMs = clockMs.getAsLong();
        out.writeLong(nowMs).writeBytes(mac(nowMs, sender, id)).writeBytes(id.slice());
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress sender) {
        if (token.readableBytes() <= ID_OFFSET || !hasRoom.getAsBoolean()) {
            return REFUSED;
        }
        ByteBuf rest = token.slice();
        long issuedMs = rest.readLong();
        byte[] mac = ByteBufUtil.getBytes(rest.readSlice(MAC_BYTES));
        return MessageDigest.isEqual(mac, mac(issuedMs, sender, rest)) && clockMs.getAsLong() - issuedMs <= VALID_MS
                ? ID_OFFSET
                : REFUSED;
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + MAX_ID_BYTES;
    }

    private byte[] mac(long issuedMs, InetSocketAddress sender, ByteBuf id) {
        return Hashes.hmacSha256(key, issuedMs + " " + sender + " ", ByteBufUtil.getBytes(id));
    }
}
