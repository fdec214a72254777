package dev.seamline.commands.support;

import dev.seamline.api.InvalidContentException;
import dev.seamline.api.content.ContentFiles;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.core.config.Limit;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.ShippedContent;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.store.JdbcStore;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Tries this build on a store before it is deployed, beside the running servers. It changes nothing.")
public final class CheckCommand extends ReportingCommand {
    record Figures(long rows, List<String> problems, List<String> warnings, long moved, List<String> moves) {}

    @Option(names = "--shrink-world", description = "Passes even if this build's smaller world moves stored bodies.")
    boolean shrinkWorld;

    @Mixin
    StoreOption store = new StoreOption();

    @Override
    public Integer call() {
        AtomicLong rows = new AtomicLong();
        BuildCheck check;
        try (Progress progress = output.progress("Trying this build", 0);
                JdbcStore open = JdbcStore.openInAnyFormat(store.url())) {
            progress.saying(() -> String.format(Locale.ROOT, "%,d rows", rows.get()));
            Rulebook rules = new Rulebook(store.requireGameOf(open, "check"), "");
            check = withContent(BuildCheck.of(open, rules, rows::lazySet), open, rules);
        }
        Stream.of(check.problems(), check.warnings(), check.moves())
                .flatMap(List::stream)
                .forEach(finding -> output.line("- %s", finding));
        if (check.moved() > 0) {
            output.line("This build's world is smaller, and would move %,d of the stored bodies.", check.moved());
        }
        boolean tooSmall = check.moved() > 0 && !shrinkWorld;
        if (!check.problems().isEmpty()) {
            output.line("This build would misread the store, and will not start on it.");
        } else if (tooSmall) {
            output.line("It will start only with --shrink-world.");
        } else if (!check.warnings().isEmpty()) {
            output.line("This build will start, but cannot read all that the store holds.");
        } else {
            output.line("This build reads all %,d entities and messages.", check.rows());
        }
        output.figures(new Figures(check.rows(), check.problems(), check.warnings(), check.moved(), check.moves()));
        return check.problems().isEmpty() && check.warnings().isEmpty() && !tooSmall ? 0 : 1;
    }

    private BuildCheck withContent(BuildCheck check, JdbcStore open, Rulebook rules) {
        ContentLibrary library = rules.content();
        if (library.specs().isEmpty()) {
            return check;
        }
        try {
            ShippedContent shipped = new ShippedContent(library, ContentFiles.shipped(library.specs()));
            // An earlier release's store has no shapes, and no content either.
            String remark =
                    open.shapes(rules.gameName()).isEmpty() ? null : shipped.rehearse(open, Limit.LEASE_MS.byDefault());
            if (remark != null) {
                remark.lines().forEach(output::line);
            }
            return check;
        } catch (InvalidContentException e) {
            List<String> problems = Stream.concat(check.problems().stream(), e.problems().stream())
                    .toList();
            return new BuildCheck(problems, check.warnings(), check.moved(), check.moves(), check.rows());
        }
    }
}
