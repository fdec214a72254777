package dev.seamline.store.sql;

import dev.seamline.core.store.StoreRefusedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The right to run servers on a SQLite file. The system frees it when the process ends, however it ends. */
record FileGuard(Path database, FileChannel channel) implements AutoCloseable {
    /** Closing any channel to a file drops all of a process's locks on it, so a second one must never be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    static FileGuard take(Path file) throws IOException {
        Path database = file.toRealPath();
        if (!HELD.add(database)) {
            throw inUse(file);
        }
        FileChannel channel = null;
        try {
            channel =
                    FileChannel.open(Path.of(database + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw inUse(file);
            }
            return new FileGuard(database, channel);
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(database);
            throw e;
        }
    }

    private static StoreRefusedException inUse(Path file) {
        return new StoreRefusedException("Another server is using " + file
                + ", so stop it, choose another file, or use PostgreSQL to run several servers.");
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            channel.close();
            HELD.remove(database);
        }
    }
}
