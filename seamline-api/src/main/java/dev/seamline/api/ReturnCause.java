package dev.seamline.api;

/** Why a message or a hit came back. */
public enum ReturnCause {
    /** The receiver's handler said no. {@link Delivery#reason} is what it said. */
    REJECTED,
    /** The receiver's handler needed more goods than it holds. */
    TOO_FEW_GOODS,
    /** The receiver's bag had no room. */
    BAG_FULL,
    /** No entity has that ID: it has ended, or never was. */
    NO_RECEIVER,
    /** The target's owner did not confirm the hit. */
    MISSED,
    /** The receiver's handler threw, or met one of Seamline's limits. The server's log has the cause. */
    FAILED,
    /** It was sent back by a version of Seamline that stored no cause. */
    UNKNOWN,
    /** The receiver has more messages than it has time for, and this one has waited too long. It was not handled. */
    BUSY
}
