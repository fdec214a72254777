package dev.seamline.core.model;

/**
 * A client's connection.
 *
 * @param connection unique within its gateway
 */
public record ConnectionRef(GatewayId gateway, long connection) {}
