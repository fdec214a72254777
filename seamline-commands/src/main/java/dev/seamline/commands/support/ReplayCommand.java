package dev.seamline.commands.support;

import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.server.job.replay.ReplayCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Plays a recorded match again, and checks that it reaches its stored result.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ReplayCommand extends ReportingCommand {
    @Parameters(paramLabel = "MATCH", description = "The match's ID, as in the table match_result.")
    String match;

    @Mixin
    StoreOption store = new StoreOption();

    @Option(
            names = "--partial",
            description = "Accepts a log that lacks a page, and plays it from the snapshot after the gap.")
    boolean partial;

    @Override
    public Integer call() {
        ReplayCheck check =
                store.read(output, open -> ReplayCheck.of(store.requireGameOf(open, "replay"), open, match, partial));
        output.line(check.sentence());
        output.figures(check);
        return check.exitStatus();
    }
}
