package dev.seamline.core.engine.ownership;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import java.util.LinkedHashSet;
import java.util.Set;

/** Keeps a node on the newest content, and keeps out the entities that have seen newer content than it has. */
public final class ContentWatch {
    private final Env env;
    private final Pipeline pipeline;
    private final ContentLibrary library;
    /** This node owns them, but has not loaded them. */
    private final Set<EntityId> waiting = new LinkedHashSet<>();

    private long tried;
    private boolean asking;
    private long askAtMs = Long.MIN_VALUE;

    ContentWatch(Env env, Pipeline pipeline) {
        this.env = env;
        this.pipeline = pipeline;
        library = env.rules().content();
        ContentLibrary.Progress first = library.progress();
        tried = first.tried();
        env.content(first.content());
    }

    void tick(long nowMs) {
        if (!asking && nowMs >= askAtMs && !library.specs().isEmpty()) {
            asking = true;
            askAtMs = nowMs + env.limit(Limit.SURVEY_MS);
            // The files are parsed within the call, and so away from this thread.
            env.ports().store().call(store -> library.refresh(store.content()), this::refreshed, cause -> {
                asking = false;
                env.ports().observer().storeFailed(cause);
            });
        }
    }

    /**
     * Whether a group has read a version that this node has yet to try. A version that this build cannot read holds
     * nobody up, or a rolling upgrade would lock players out.
     */
    public boolean lagsBehind(Resident leader) {
        if (library.specs().isEmpty() || leader.group().stream().allMatch(member -> member.runtime.content <= tried)) {
            return false;
        }
        env.reached(Branch.CONTENT_AWAITED, leader.id);
        askAtMs = Long.MIN_VALUE;
        return true;
    }

    void loadLater(EntityId leader) {
        waiting.add(leader);
    }

    private void refreshed(ContentLibrary.Progress progress) {
        asking = false;
        if (progress.tried() <= tried) {
            return;
        }
        tried = progress.tried();
        env.content(progress.content());
        if (progress.refusal() != null) {
            env.failed(EntityId.of("content", Long.toString(tried)), "reading the content", progress.refusal());
        }
        waiting.forEach(pipeline.open()::claim);
        waiting.clear();
    }
}
