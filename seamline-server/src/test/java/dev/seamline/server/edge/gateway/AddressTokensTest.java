package dev.seamline.server.edge.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AddressTokensTest {
    private static final InetSocketAddress SENDER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 5000);
    private static final ByteBuf ID = Unpooled.wrappedBuffer(new byte[] {1, 2, 3, 4, 5, 6, 7, 8});

    private long nowMs = 1_000;
    private boolean room = true;
    private final AddressTokens tokens = new AddressTokens(() -> room, () -> nowMs);
    private final ByteBuf token = Unpooled.buffer();

    @BeforeEach
    void issue() {
        tokens.writeToken(token, ID, SENDER);
    }

    @Test
    void aTokenGivesItsConnectionIdBackUntilItExpires() {
        nowMs += AddressTokens.VALID_MS;
        int offset = tokens.validateToken(token, SENDER);
        assertThat(token.slice(offset, token.readableBytes() - offset)).isEqualTo(ID);

        nowMs++;
        assertThat(tokens.validateToken(token, SENDER)).isNegative();
    }

    @Test
    void aTokenIsRefusedFromAnotherAddressChangedCutOrWithoutRoom() {
        assertThat(tokens.validateToken(token, new InetSocketAddress(SENDER.getAddress(), 5001)))
                .isNegative();
        for (int i = 0; i < token.readableBytes(); i++) {
            assertThat(tokens.validateToken(token.copy().setByte(i, token.getByte(i) ^ 1), SENDER))
                    .isNegative();
            assertThat(tokens.validateToken(token.slice(0, i), SENDER)).isNegative();
        }
        room = false;
        assertThat(tokens.validateToken(token, SENDER)).isNegative();
    }
}
