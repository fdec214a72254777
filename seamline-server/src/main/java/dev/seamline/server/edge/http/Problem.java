package dev.seamline.server.edge.http;

import dev.seamline.core.model.Sizes;
import java.util.function.Supplier;

/** Ends a call with a problem document. */
final class Problem extends RuntimeException {
    private final transient Answer answer;

    Problem(int status, String detail) {
        this(Answer.problem(status, detail));
    }

    Problem(Answer answer) {
        super(null, null, false, false);
        this.answer = answer;
    }

    /** {@code field} is a place in the body, such as {@code players[0].id}, or a part of the URL. */
    static Problem malformed(String field, String detail) {
        Answer answer = Answer.problem(400, Sizes.brief(field) + ": " + detail);
        answer.body().put("field", Sizes.brief(field));
        return new Problem(answer);
    }

    /** Runs a constructor of the game API, whose complaint is then about this field. */
    static <T> T checked(String field, Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (IllegalArgumentException e) {
            throw malformed(field, String.valueOf(e.getMessage()));
        }
    }

    static Problem unknownOutcome() {
        return new Problem(503, "The outcome is not known yet, so send the same call again.");
    }

    Answer answer() {
        return answer;
    }
}
