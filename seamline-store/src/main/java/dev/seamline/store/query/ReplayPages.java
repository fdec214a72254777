package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the logs of recorded matches. */
public final class ReplayPages {
    /** What the store has of a match: its result, if it has ended, and its pages in any order, all as JSON. */
    public record Log(@Nullable String result, List<String> pages) {}

    private static final Sql<Once> RESULT = new Sql<>("SELECT result FROM match_result WHERE match_id = :match");
    private static final Sql<Once> PAGES = new Sql<>("SELECT page FROM replay_page WHERE match_id = :match");

    private final Dialect dialect;

    public ReplayPages(Dialect dialect) {
        this.dialect = dialect;
    }

    public Log read(EntityId match) {
        List<String> result = new ArrayList<>();
        List<String> pages = new ArrayList<>();
        dialect.call(new Script()
                .set("match", match.text())
                .read(RESULT, row -> result.add(row.getString(1)))
                .read(PAGES, row -> pages.add(row.getString(1))));
        return new Log(result.isEmpty() ? null : result.get(0), pages);
    }
}
