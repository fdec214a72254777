package dev.seamline.core.model;

import dev.seamline.api.EntityId;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The forms of the text that names an operation in the ledger, in used keys and in the log. Stored rows hold it, so no
 * form may ever change.
 *
 * <p>An ID is a prefix, a subject and then some numbers, with colons between: {@code action:player/ada:1:7}. The subject
 * is an entity, whose name may hold colons too, so an ID is parsed from both ends.
 */
public enum OperationId {
    /** A player, its session and the sequence number. */
    ACTION(2),
    INPUT(2),
    /** The node that sent it, and that node's count of messages. */
    MESSAGE(1),
    TIMER(1),
    TICK(1),
    CONNECT(1),
    DISCONNECT(1),
    SHUTDOWN(1),
    REVIEW(1),
    ATTENDANCE(1),
    HOME(1),
    SPAWN(0),
    SPAWNER(0),
    RETIRE(0),
    VIEW(0),
    VOID(0),
    /** A match's rewards. */
    RESULT(0),
    /** An order, which has words in place of numbers: see {@link #ofOrder}. */
    API(0);

    private static final String ERASE = ":erase";

    private final String prefix = name().toLowerCase(Locale.ROOT) + ':';
    private final int numbers;

    OperationId(int numbers) {
        this.numbers = numbers;
    }

    public String of(EntityId subject) {
        return prefixFor(0) + subject;
    }

    public String of(EntityId subject, long number) {
        return prefixFor(1) + subject + ':' + number;
    }

    public String of(EntityId player, long session, long sequence) {
        return prefixFor(2) + player + ':' + session + ':' + sequence;
    }

    public static String ofMessage(NodeId origin, long number) {
        return MESSAGE.prefix + origin.value() + ':' + number;
    }

    /** {@code what} is the order's once-only key or, if it uses none, its kind. */
    public static String ofOrder(EntityId entity, String what) {
        return API.prefix + entity + ':' + what;
    }

    /** One round of burning an erased player's goods. {@code round} is unique, and has no colon. */
    public static String ofErasure(EntityId player, String round) {
        return API.prefix + player + ERASE + ':' + round;
    }

    /** An ID with more or fewer numbers than its form has would be parsed wrongly, and erasure would miss it. */
    private String prefixFor(int given) {
        Invariant.check(given == numbers, "an operation ID has as many numbers as its form");
        return prefix;
    }

    public boolean matches(String id) {
        return id.startsWith(prefix);
    }

    /**
     * The subject of an ID of this form, or null for any other text. Of orders, only an erasure has one that can be
     * told: a key may hold anything, so nothing marks where it starts.
     */
    public @Nullable String subjectOf(String id) {
        int end = matches(id) ? endOfSubject(id) : -1;
        return end > prefix.length() ? id.substring(prefix.length(), end) : null;
    }

    /** The ID with another subject, if its subject is {@code from}. A later release's form is taken to have one number. */
    public static String renamed(String id, EntityId from, EntityId to) {
        OperationId form =
                Stream.of(values()).filter(each -> each.matches(id)).findAny().orElse(TIMER);
        int start = id.indexOf(':') + 1;
        int end = form.endOfSubject(id);
        return end > start && id.substring(start, end).equals(from.text())
                ? id.substring(0, start) + to + id.substring(end)
                : id;
    }

    private int endOfSubject(String id) {
        return this == API ? endOfErased(id) : beforeNumbers(id, numbers);
    }

    private static int endOfErased(String id) {
        int end = id.lastIndexOf(':') - ERASE.length();
        // What follows a key's namespace has a slash, which no round has.
        return id.startsWith(ERASE, end) && id.indexOf('/', end) < 0 ? end : -1;
    }

    private static int beforeNumbers(String id, int count) {
        int end = id.length();
        for (int i = 0; i < count; i++) {
            int colon = id.lastIndexOf(':', end - 1);
            if (colon < 0 || !isNumber(id.substring(colon + 1, end))) {
                return -1;
            }
            end = colon;
        }
        return end;
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty() && text.chars().allMatch(digit -> digit >= '0' && digit <= '9');
    }
}
