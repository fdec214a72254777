package dev.seamline.verify.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
    private static final Duration FOREVER = Duration.ofDays(1);

    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private ServerSocket target;
    private FaultProxy proxy;
    private Socket caller;
    private Socket callee;

    @BeforeEach
    void connect() throws IOException {
        target = new ServerSocket(0, 1, loopback);
        proxy = new FaultProxy(new InetSocketAddress(loopback, target.getLocalPort()));
        caller = new Socket(loopback, proxy.port());
        callee = target.accept();
    }

    @AfterEach
    void close() throws IOException {
        caller.close();
        callee.close();
        proxy.close();
        target.close();
    }

    @Test
    void delayedBytesArriveWholeAndInOrderBeforeTheEnd() throws IOException {
        byte[] bytes = new byte[12 << 20];
        new SplittableRandom(1).nextBytes(bytes);
        proxy.delay(Duration.ofMillis(20), Duration.ZERO);

        CompletableFuture.runAsync(() -> {
            try (OutputStream out = caller.getOutputStream()) {
                out.write(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(Arrays.mismatch(callee.getInputStream().readAllBytes(), bytes))
                .isEqualTo(-1);
    }

    @Test
    void aPartitionHoldsOneDirectionUntilItHeals() throws IOException {
        holdAByte();

        proxy.delay(Duration.ZERO, Duration.ZERO);

        assertThat(callee.getInputStream().read()).isEqualTo(1);
    }

    @Test
    void theLastBytesAreHeldUntilTheyAreLetGo() throws IOException {
        proxy.holdLastBytes(2);
        caller.getOutputStream().write(new byte[] {1, 2, 3, 4, 5});

        assertThat(callee.getInputStream().readNBytes(3)).containsExactly(1, 2, 3);
        assertThat(callee.getInputStream().available()).isZero();
        proxy.holdLastBytes(0);
        assertThat(callee.getInputStream().readNBytes(2)).containsExactly(4, 5);
    }

    @Test
    void aCutLosesWhatIsHeldAndEndsBothSides() throws IOException {
        holdAByte();

        proxy.cut();

        assertThat(callee.getInputStream().read()).isEqualTo(-1);
        assertThat(caller.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aCallerIsClosedWhenTheTargetRefuses() throws IOException {
        target.close();

        try (Socket late = new Socket(loopback, proxy.port())) {
            assertThat(late.getInputStream().read()).isEqualTo(-1);
        }
    }

    private void holdAByte() throws IOException {
        proxy.delay(FOREVER, Duration.ZERO);
        caller.getOutputStream().write(1);
        for (int reply = 2; reply < 5; reply++) {
            callee.getOutputStream().write(reply);
            assertThat(caller.getInputStream().read()).isEqualTo(reply);
        }
        assertThat(callee.getInputStream().available()).isZero();
    }
}
