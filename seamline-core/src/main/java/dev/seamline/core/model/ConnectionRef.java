package dev.seamline.core.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A client's connection.
 *
 * @param number unique within its gateway
 */
public record ConnectionRef(
        GatewayId gateway, @JsonProperty("connection") long number) {}
