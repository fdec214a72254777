package dev.seamline.core.model;

/**
 * One gateway.
 *
 * @param server random, and new at each start of a server
 * @param index tells the gateways of one server apart
 */
public record GatewayId(long server, int index) implements Address {}
