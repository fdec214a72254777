package dev.seamline.server;

import dev.seamline.server.edge.gateway.Proxies;
import dev.seamline.server.edge.gateway.Quotas;
import java.util.List;
import picocli.CommandLine.Option;

/** The settings of how many clients may connect, and how much each may send. */
final class QuotaSettings {
    @Option(names = "--max-connections", paramLabel = "N", description = "The sockets that may be open at once.")
    int connections = 20_000;

    @Option(
            names = "--connections-per-address",
            paramLabel = "N",
            description = "Those of one IPv4 address or IPv6 /64.")
    int connectionsPerAddress = 1_000;

    @Option(
            names = "--proxies",
            paramLabel = "NETWORK",
            split = ",",
            description = "Peers that carry many clients, and may name them in X-Forwarded-For: CIDR, private or none.")
    List<String> proxies = List.of("private");

    @Option(names = "--max-anonymous", paramLabel = "N", description = "The sockets that have not logged in yet.")
    int anonymous = 4_096;

    @Option(names = "--hello-timeout-ms", paramLabel = "N", description = "How long a new socket has to log in.")
    int helloTimeoutMs = 10_000;

    @Option(
            names = "--frames-per-second",
            paramLabel = "N",
            description = "The frames read from one client each second.")
    int framesPerSecond = 10_000;

    @Option(names = "--actions-per-second", paramLabel = "N", description = "The same for actions and lookups.")
    int actionsPerSecond = 500;

    @Option(names = "--inputs-per-second", paramLabel = "N", description = "The same for inputs.")
    int inputsPerSecond = 2_000;

    /** Checks the settings. */
    Quotas quotas() {
        Proxies trusted = new Proxies(proxies);
        return new Quotas(
                Settings.positive("--max-connections", connections),
                Settings.positive("--connections-per-address", connectionsPerAddress),
                trusted,
                Settings.positive("--max-anonymous", anonymous),
                Settings.positive("--hello-timeout-ms", helloTimeoutMs),
                Settings.positive("--frames-per-second", framesPerSecond),
                Settings.positive("--actions-per-second", actionsPerSecond),
                Settings.positive("--inputs-per-second", inputsPerSecond));
    }
}
