package dev.seamline.core.model;

/** One run of one node. The store issues it, from 1 upwards, and never again. */
public record NodeId(long value) implements Address, Comparable<NodeId> {
    @Override
    public int compareTo(NodeId other) {
        return Long.compare(value, other.value);
    }

    @Override
    public String toString() {
        return "node " + value;
    }
}
