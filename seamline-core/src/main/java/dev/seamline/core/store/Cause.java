package dev.seamline.core.store;

import org.jspecify.annotations.Nullable;

/**
 * Why goods moved.
 *
 * @param operation names one run of one handler, in one of the forms of {@link dev.seamline.core.model.OperationId}
 * @param rule the name of the record that was handled
 * @param key the once-only key that the operation used
 * @param contentVersion of the content that the handler read, or 0 if it read none
 */
public record Cause(String operation, String rule, @Nullable String key, long contentVersion) {
    /** Stands before the question's name in the rule by which a refused ask's goods go back. */
    public static final String REFUSED = "refused ";

    /** Of a handler that read no content. */
    public Cause(String operation, String rule, @Nullable String key) {
        this(operation, rule, key, 0);
    }
}
