package dev.seamline.server;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.server.job.outbox.CallTarget;
import dev.seamline.server.job.outbox.Endpoint;
import dev.seamline.server.job.outbox.EventSink;
import dev.seamline.server.job.outbox.OutboxRules;
import dev.seamline.server.job.outbox.Signer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The settings of webhooks, services and retention. No error quotes a value, since it may hold a secret. */
final class OutboxSettings {
    private static final String NAME = "[\\w.-]{1,64}";
    private static final Duration LONGEST = Duration.ofDays(36_500);

    @Option(names = "--webhooks", paramLabel = "NAME=URL", split = ",", description = "Endpoints that get every event.")
    List<String> webhooks = List.of();

    @Option(
            names = "--services",
            paramLabel = "NAME=URL",
            split = ",",
            description = "Endpoints that game code can call.")
    List<String> serviceUrls = List.of();

    @Option(
            names = "--signing-secrets",
            paramLabel = "NAME=SECRET",
            split = ",",
            description = "The whsec_ secret of each webhook and service.")
    List<String> secrets = List.of();

    @Option(
            names = "--outbox-timeout-ms",
            paramLabel = "N",
            description = "How long one try of an event or call may take.")
    int timeoutMs = 15_000;

    @Option(
            names = "--outbox-retry-ms",
            paramLabel = "N",
            description = "The wait after the first failed try. It doubles.")
    int retryMs = 1_000;

    @Option(names = "--event-tries", paramLabel = "N", description = "The tries before an event is a dead letter.")
    int eventTries = 100;

    @Option(names = "--call-tries", paramLabel = "N", description = "The tries before a call fails.")
    int callTries = 6;

    @Option(
            names = "--keep-events",
            paramLabel = "PERIOD",
            description = "How long delivered events stay, such as P7D.")
    Duration keepEvents = Duration.ofDays(7);

    @Option(
            names = "--keep-replays",
            paramLabel = "PERIOD",
            description = "How long the logs of matches stay, such as P30D.")
    Duration keepReplays = Duration.ofDays(30);

    final Map<String, Broker> brokers = new TreeMap<>();
    final Map<String, Service> services = new TreeMap<>();

    /** Checks the settings, and makes an endpoint of each URL. */
    OutboxRules rules(Limits limits) {
        Settings.positive("--outbox-timeout-ms", timeoutMs);
        Settings.positive("--outbox-retry-ms", retryMs);
        Settings.positive("--event-tries", eventTries);
        Settings.positive("--call-tries", callTries);
        checkPeriod("--keep-events", keepEvents);
        checkPeriod("--keep-replays", keepReplays);
        if (!Stream.concat(brokers.keySet().stream(), services.keySet().stream())
                .allMatch(name -> name.matches(NAME))) {
            throw StartException.usage(
                    "A broker or service has a wrong name, so use 1 to 64 letters, digits, '.', '-' and '_'.");
        }
        int replyBytes = limits.get(Limit.RECORD_BYTES);
        Map<String, EventSink> allBrokers = new TreeMap<>();
        Map<String, CallTarget> allServices = new TreeMap<>();
        brokers.forEach((name, broker) -> allBrokers.put(name, sinkOf(broker)));
        services.forEach((name, service) -> allServices.put(name, targetOf(service)));
        pairs("--webhooks", webhooks).forEach(pair -> add(allBrokers, pair.getKey(), endpoint(pair, replyBytes)));
        pairs("--services", serviceUrls).forEach(pair -> add(allServices, pair.getKey(), endpoint(pair, replyBytes)));
        return new OutboxRules(allBrokers, allServices, timeoutMs, retryMs, eventTries, callTries, replyBytes);
    }

    private static EventSink sinkOf(Broker broker) {
        return event -> broker.publish(
                new Broker.Event(event.id(), event.type(), event.json(), Instant.ofEpochMilli(event.atMs())));
    }

    private static CallTarget targetOf(Service service) {
        return (event, call) -> {
            Service.Request request = new Service.Request(
                    event.id(), call.caller(), call.type(), call.request(), Instant.ofEpochMilli(event.atMs()));
            try {
                return new CallTarget.Answer(true, requireNonNull(service.answer(request)));
            } catch (Service.RefusedException e) {
                return new CallTarget.Answer(false, String.valueOf(e.getMessage()));
            }
        };
    }

    private static void checkPeriod(String flag, Duration period) {
        if (period.compareTo(Duration.ofMillis(1)) < 0 || period.compareTo(LONGEST) > 0) {
            throw StartException.usage(flag + " is " + period + ", so make it PT0.001S to P36500D.");
        }
    }

    private static <T> void add(Map<String, T> targets, String name, T target) {
        if (targets.putIfAbsent(name, target) != null) {
            throw StartException.usage("Two webhooks, brokers or services are named " + name + ", so rename one.");
        }
    }

    private Endpoint endpoint(Map.Entry<String, String> nameAndUrl, int replyBytes) {
        String name = nameAndUrl.getKey();
        Signer signer;
        try {
            signer = new Signer(pairs("--signing-secrets", secrets).stream()
                    .filter(pair -> pair.getKey().equals(name))
                    .map(Map.Entry::getValue)
                    .toList());
        } catch (IllegalArgumentException e) {
            throw StartException.usage("The secret of " + name + " is missing or malformed, so give --signing-secrets "
                    + name + "=whsec_ followed by 24 to 64 random bytes in base64.");
        }
        try {
            return new Endpoint(URI.create(nameAndUrl.getValue()), signer, replyBytes);
        } catch (IllegalArgumentException e) {
            throw StartException.usage("The URL of " + name
                    + " is malformed, so write it as https://HOST/PATH or http://HOST/PATH, with no user or password.");
        }
    }

    private static List<Map.Entry<String, String>> pairs(String flag, List<String> entries) {
        return entries.stream()
                .filter(entry -> !entry.isBlank())
                .map(entry -> {
                    String[] parts = entry.strip().split("=", 2);
                    // A secret with no name ends in '=' and would pass for a name.
                    if (parts.length < 2 || !parts[0].matches(NAME) || parts[0].startsWith(Signer.PREFIX)) {
                        throw StartException.usage(
                                flag
                                        + " has an entry with no name, so start each with NAME=, where a name is 1 to 64 letters, digits, '.', '-' and '_'.");
                    }
                    return Map.entry(parts[0], parts[1]);
                })
                .toList();
    }
}
