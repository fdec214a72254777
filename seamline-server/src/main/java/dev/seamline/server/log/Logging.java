package dev.seamline.server.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.spi.AppenderAttachable;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Changes how the whole process logs. Each method throws {@link IllegalStateException} if its setup does not allow that. */
public final class Logging {
    /** Their debug lines are many, and show bytes and SQL. */
    private static final List<String> LIBRARIES = List.of("io.netty", "io.micrometer", "org.sqlite", "org.flywaydb");

    private Logging() {}

    public static void setLevel(String name) {
        Level level = Level.toLevel(name);
        for (String library : LIBRARIES) {
            if (logger(library).getLevel() == null && !level.isGreaterOrEqual(Level.INFO)) {
                logger(library).setLevel(Level.INFO);
            }
        }
        logger(Logger.ROOT_LOGGER_NAME).setLevel(level);
    }

    /** Shows the debug lines of one class, whatever the level of the rest. */
    public static void showDebugOf(Class<?> source) {
        logger(source.getName()).setLevel(Level.DEBUG);
    }

    public static void setJson(boolean json) {
        List<SafeEncoder> encoders = new ArrayList<>();
        addEncoders(logger(Logger.ROOT_LOGGER_NAME), encoders);
        if (encoders.isEmpty()) {
            throw new IllegalStateException("This program's logback file has no " + SafeEncoder.class.getName());
        }
        encoders.forEach(encoder -> encoder.setJson(json));
    }

    private static void addEncoders(AppenderAttachable<?> parent, List<SafeEncoder> encoders) {
        parent.iteratorForAppenders().forEachRemaining(attached -> {
            Appender<?> appender = attached instanceof LogQueue own ? own.target : attached;
            if (appender instanceof AppenderAttachable<?> queue) {
                addEncoders(queue, encoders);
            } else if (appender instanceof OutputStreamAppender<?> stream
                    && stream.getEncoder() instanceof SafeEncoder encoder) {
                encoders.add(encoder);
            }
        });
    }

    private static Logger logger(String name) {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext loggers) {
            return loggers.getLogger(name);
        }
        throw new IllegalStateException("This program does not log through logback");
    }
}
