package dev.seamline.commands.terminal;

import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that prints a report, takes {@code --json}, and returns its exit status. */
public abstract class ReportingCommand implements Callable<Integer> {
    @Mixin
    protected Output output = new Output();
}
