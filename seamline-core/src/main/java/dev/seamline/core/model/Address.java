package dev.seamline.core.model;

/** Somewhere a peer message can be sent. */
public sealed interface Address permits NodeId, GatewayId {}
