package dev.seamline.protocol;

/** The first byte of each frame. Each direction has a range of its own, so an echoed frame is refused. */
final class FrameType {
    static final int FIRST_FROM_CLIENT = 0x01;
    static final int LAST_FROM_CLIENT = 0x3F;
    static final int FIRST_FROM_SERVER = 0x41;
    static final int LAST_FROM_SERVER = 0x7F;

    static final int HELLO = 0x01;
    static final int ACT = 0x02;
    static final int LOOKUP = 0x03;
    static final int INPUTS = 0x04;
    static final int ACK = 0x05;
    static final int SEEN = 0x06;

    static final int WELCOME = 0x41;
    static final int ANSWER = 0x42;
    static final int STATUS = 0x43;
    static final int EVENT = 0x44;
    static final int SNAPSHOT = 0x45;
    static final int PONG = 0x46;
    static final int CLOSE = 0x47;
    static final int SIGNAL = 0x48;
    static final int INVALID_INPUT = 0x49;

    private FrameType() {}
}
