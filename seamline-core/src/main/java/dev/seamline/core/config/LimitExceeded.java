package dev.seamline.core.config;

import org.jetbrains.annotations.ApiStatus;

/** Work has met one of Seamline's limits. It is an error so that it passes a handler's own {@code catch (Exception e)}. */
@ApiStatus.Internal
public final class LimitExceeded extends Error {
    private static final long serialVersionUID = 1;

    private final WorkLimit limit;
    private final String problem;

    /** {@code problem} is a sentence that a client may be told. */
    public LimitExceeded(WorkLimit limit, String problem) {
        super(limit + ": " + problem + ' ' + limit.cure());
        this.limit = limit;
        this.problem = problem;
    }

    public WorkLimit limit() {
        return limit;
    }

    public String problem() {
        return problem;
    }
}
