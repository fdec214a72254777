package dev.seamline.server.edge.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seamline.core.config.Limits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LoginsTest {
    @Test
    void aTokenIsNotCheckedIfTooManyWaitOrItsClientHasGivenUp() {
        AtomicLong nowMs = new AtomicLong();
        AtomicInteger checked = new AtomicInteger();
        AtomicInteger refused = new AtomicInteger();
        CompletableFuture<Optional<String>> slowAnswer = new CompletableFuture<>();
        Function<String, Optional<String>> login = token -> {
            checked.incrementAndGet();
            return slowAnswer.join();
        };
        try (Logins logins = new Logins(
                new GatewayRules(login, false, List.of(), null, null, Limits.DEFAULTS, null),
                nowMs::get,
                refusal -> {})) {
            Runnable check = () -> logins.check("token", true, player -> {}, close -> refused.incrementAndGet());
            Collections.nCopies(16, check).forEach(Runnable::run);
            await().atMost(Duration.ofMinutes(1)).until(() -> checked.get() == 16);
            Collections.nCopies(4_097, check).forEach(Runnable::run);

            assertThat(refused).hasValue(1);
            nowMs.set(3_000);
            slowAnswer.complete(Optional.of("ada"));

            await().atMost(Duration.ofMinutes(1)).until(() -> checked.get() + refused.get() > 16 + 4_096);
            assertThat(refused).hasValue(4_097);
        }
    }
}
