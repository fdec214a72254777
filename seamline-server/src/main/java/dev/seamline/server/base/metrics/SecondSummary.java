package dev.seamline.server.base.metrics;

/**
 * The times that were measured in one second, to within 1%. If there were none, all figures are 0.
 *
 * @param atMs its start, on the wall clock
 */
public record SecondSummary(long atMs, long count, double p50Ms, double p99Ms, double maxMs) {}
