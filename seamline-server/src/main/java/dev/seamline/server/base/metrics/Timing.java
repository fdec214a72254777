package dev.seamline.server.base.metrics;

/** A time that is measured on the nodes, for Prometheus and for the console's charts. */
public enum Timing {
    TICK("seamline.tick", "From the start of a tick until every entity that is due has had it"),
    COMMIT("seamline.commit", "From the sealing of a batch until its node hears that it is stored"),
    HANDOFF_PAUSE("seamline.handoff.pause", "From an entity's drain until its cutover is stored, or it runs on");

    final String meter;
    final String description;

    Timing(String meter, String description) {
        this.meter = meter;
        this.description = description;
    }
}
