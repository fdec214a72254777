package dev.seamline.core.feature.audit;

import java.util.List;

/**
 * What an audit found.
 *
 * @param accounts the accounts that have a row, a message or a ledger entry
 * @param violations the first {@value #MAX_LISTED}, each as a sentence
 * @param violationCount all of them
 */
public record AuditReport(long accounts, long ledgerEntries, List<String> violations, long violationCount) {
    public static final int MAX_LISTED = 100;

    public AuditReport {
        violations = List.copyOf(violations);
    }

    public boolean clean() {
        return violationCount == 0;
    }
}
