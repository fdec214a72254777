package dev.seamline.api;

import java.util.List;

/** A version of the content was refused. Nothing of it is in use. */
public final class InvalidContentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> problems;

    public InvalidContentException(List<String> problems) {
        super("The content is not valid:\n- " + String.join("\n- ", problems));
        this.problems = List.copyOf(problems);
    }

    /** Each names its file, and the line or row and the field if it has one. */
    public List<String> problems() {
        return problems;
    }
}
