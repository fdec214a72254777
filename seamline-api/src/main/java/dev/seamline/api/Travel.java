package dev.seamline.api;

/** What has come of one {@link Entity#moveToward}. */
public enum Travel {
    /** The body is on its way, or waits for its way to be found. */
    MOVING,
    /** The body is at the target. */
    ARRIVED,
    /** No way leads there, and the body has not moved. */
    UNREACHABLE
}
