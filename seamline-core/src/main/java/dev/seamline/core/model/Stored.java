package dev.seamline.core.model;

/** A game record at rest, under its lasting name and its version. */
public record Stored(String type, int version, String json) {}
