package dev.seamline.server.edge.login;

import com.nimbusds.jose.JWSHeader;
import dev.seamline.core.model.Digest;
import dev.seamline.server.base.net.BoundedBody;
import dev.seamline.server.base.net.HttpClients;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.security.Key;
import java.text.ParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The public keys at a JWKS URL. Nimbus's own source would not do: its timeouts are for each read, and in an outage it
 * either forgets the keys or takes a new key for a wrong one.
 */
public final class PublishedKeys implements SigningKeys {
    static final int FRESH_MS = 300_000;
    static final int OUTAGE_MS = 86_400_000;

    /** Tokens that name unknown keys cannot cause more fetches than this allows. */
    static final int FETCHES_APART_MS = 10_000;

    static final int MAX_BYTES = 256 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(PublishedKeys.class);
    private static final int FETCH_MS = 5_000;

    /** Logins wait only for the start of a fetch, or one that hangs would hold up those whose key is known. */
    private static final int WAIT_MS = 1_000;

    private static final int MAX_MISSES = 1_024;

    /** Its age counts from the start of its fetch, since a key may have been published while that was under way. */
    private record Fetched(PublicKeys keys, long number, long startedMs) {}

    private final HttpClients clients = new HttpClients();
    private final HttpRequest request;
    private final LongSupplier clockMs;
    private volatile Fetched newest = new Fetched(PublicKeys.NONE, 0, 0);

    // The rest is guarded by this.
    /** For each unknown key, by a digest of its name, how many fetches had begun when a token first named it. */
    private final Map<Long, Long> misses = new LinkedHashMap<>();

    /** Completes when the last fetch is over, or has been waited for long enough. */
    private CompletableFuture<?> soon;

    private long fetches;
    private long fetchedFromMs;

    /** Starts the first fetch, and does not wait for it. */
    public PublishedKeys(URI url, LongSupplier clockMs) {
        this.clockMs = clockMs;
        request = HttpRequest.newBuilder(url)
                .header("accept", "application/jwk-set+json, application/json")
                .header("user-agent", "Seamline")
                .build();
        soon = fetch();
    }

    @Override
    public List<Key> candidates(JWSHeader header, long minAgeMs) {
        List<Key> found = known(newest, header, FRESH_MS);
        if (!found.isEmpty()) {
            return found;
        }
        long missedAfterFetch = miss(header);
        refresh().join();
        Fetched fetched = newest;
        found = known(fetched, header, OUTAGE_MS);
        long ageMs = clockMs.getAsLong() - fetched.startedMs();
        // Only a fetch that began after the key was in use shows that it is not merely new.
        boolean wouldHaveIt = fetched.number() > missedAfterFetch || ageMs < minAgeMs;
        if (!found.isEmpty()) {
            forgetMiss(header);
        } else if (!wouldHaveIt || ageMs > OUTAGE_MS || fetched.keys().isEmpty()) {
            throw new KeysUnavailableException();
        }
        return found;
    }

    private synchronized long miss(JWSHeader header) {
        if (misses.size() > MAX_MISSES) {
            misses.remove(misses.keySet().iterator().next());
        }
        return misses.computeIfAbsent(nameOfKey(header), any -> fetches);
    }

    private synchronized void forgetMiss(JWSHeader header) {
        misses.remove(nameOfKey(header));
    }

    private static long nameOfKey(JWSHeader header) {
        return Digest.of(header.getAlgorithm().getName(), String.valueOf(header.getKeyID()));
    }

    private List<Key> known(Fetched fetched, JWSHeader header, int maxAgeMs) {
        List<Key> keys = fetched.keys().candidates(header);
        return clockMs.getAsLong() - fetched.startedMs() > maxAgeMs ? List.of() : keys;
    }

    private synchronized CompletableFuture<?> refresh() {
        if (clockMs.getAsLong() - fetchedFromMs >= FETCHES_APART_MS) {
            soon = fetch();
        }
        return soon;
    }

    private synchronized CompletableFuture<?> fetch() {
        long number = ++fetches;
        long startedMs = clockMs.getAsLong();
        fetchedFromMs = startedMs;
        CompletableFuture<HttpResponse<byte[]>> exchange =
                clients.current().sendAsync(request, head -> new BoundedBody(MAX_BYTES));
        // A request's own timeout ends with the headers.
        CompletableFuture.delayedExecutor(FETCH_MS, TimeUnit.MILLISECONDS).execute(() -> exchange.cancel(true));
        return exchange.handle((response, failure) ->
                        failure == null ? take(response, number, startedMs) : failed(reasonOf(failure)))
                // Of a copy, since a stage that is complete already would not run, and slow keys would never be taken.
                .copy()
                .completeOnTimeout(false, WAIT_MS, TimeUnit.MILLISECONDS);
    }

    private boolean take(HttpResponse<byte[]> response, long number, long startedMs) {
        if (response.statusCode() != 200) {
            return failed("the answer is HTTP " + response.statusCode());
        }
        if (response.body().length > MAX_BYTES) {
            return failed("the answer has over " + MAX_BYTES + " bytes");
        }
        PublicKeys keys;
        try {
            keys = PublicKeys.parse(new String(response.body(), StandardCharsets.UTF_8));
        } catch (ParseException | RuntimeException e) {
            return failed("the answer is no JWK set; give the provider's jwks_uri");
        }
        if (keys.skipped() > newest.keys().skipped()) {
            LOG.warn(
                    "{} of the keys at --jwks-url are skipped, since they are not {}.",
                    keys.skipped(),
                    PublicKeys.KINDS);
        }
        // An empty set counts too: that is how a provider withdraws its last key.
        newest = new Fetched(keys, number, startedMs);
        return !keys.isEmpty() || failed("it has none that is " + PublicKeys.KINDS);
    }

    private static String reasonOf(Throwable failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return cause instanceof CancellationException
                ? "no whole answer in " + FETCH_MS + " ms"
                : cause.getClass().getSimpleName();
    }

    private static boolean failed(String reason) {
        LOG.warn("--jwks-url gave no keys: {}. Players whose key is not known must wait.", reason);
        return false;
    }
}
