package dev.seamline.commands.support;

import dev.seamline.commands.terminal.Output;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.Losses.Loss;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "audit", description = "Checks a store against the promises, also while servers run or after a crash.")
public final class AuditCommand extends ReportingCommand {
    record Figures(long accounts, long ledgerEntries, long violations, List<String> findings, List<Loss> losses) {}

    @Mixin
    StoreOption store = new StoreOption();

    @Override
    public Integer call() {
        AuditReport report = audit(store.url(), output);
        List<Loss> losses = store.read(output, open -> open.losses().all());
        losses.forEach(loss -> LossCommand.show(loss, output));
        int status = output.verdict(report.violations(), report.violationCount());
        output.figures(new Figures(
                report.accounts(), report.ledgerEntries(), report.violationCount(), report.violations(), losses));
        return status;
    }

    /** Audits a store, and says how much of it there was. */
    public static AuditReport audit(String db, Output output) {
        AtomicLong entries = new AtomicLong();
        AuditReport report;
        try (Progress progress = output.progress("Auditing", 0);
                JdbcStore store = JdbcStore.openReadOnly(db)) {
            progress.saying(() -> String.format(Locale.ROOT, "%,d ledger entries", entries.get()));
            report = Audit.of(store, entries::lazySet);
        }
        output.line("Audited %,d accounts and %,d ledger entries.", report.accounts(), report.ledgerEntries());
        return report;
    }
}
