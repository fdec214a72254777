package dev.seamline.server.edge.gateway;

/** How many clients may connect, and how much each may send. What happens past each is in docs/limits.md. */
public record Quotas(
        int connections,
        int connectionsPerAddress,
        Proxies proxies,
        int anonymous,
        int helloTimeoutMs,
        int framesPerSecond,
        int actionsPerSecond,
        int inputsPerSecond) {}
