package dev.seamline.core.backend;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.Goods;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * What a wallet operation, or its reversal, did.
 *
 * @param shortfall what a reversal could not take back, because it was spent; no balance goes below zero
 * @param refusal why nothing was done
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ApiStatus.Internal
public record OperationResult(
        Goods debit,
        Goods credit,
        @Nullable Goods shortfall,
        @Nullable String refusal) {}
