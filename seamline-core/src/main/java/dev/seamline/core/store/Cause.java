package dev.seamline.core.store;

import org.jspecify.annotations.Nullable;

/**
 * Why goods moved.
 *
 * @param operation names one run of one handler, in one of the forms of {@link dev.seamline.core.model.OperationId}
 * @param rule the name of the record that was handled
 * @param key the once-only key that the operation used
 */
public record Cause(String operation, String rule, @Nullable String key) {}
