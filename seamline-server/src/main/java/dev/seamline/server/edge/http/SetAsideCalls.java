package dev.seamline.server.edge.http;

import dev.seamline.api.EntityId;
import dev.seamline.store.query.SetAsideEntry;
import dev.seamline.store.query.SetAsideWork;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An operator's calls on the handlers that are set aside. They go to the store, from which every node learns. */
record SetAsideCalls(SetAsideWork work, Workers readers) {
    private static final String ALL = "/v1/set-aside-handlers";
    private static final String OF_ENTITY = ALL + "/{kind}/{id}";
    static final String ONE = ALL + "/{entry}";

    private static final Logger LOG = LoggerFactory.getLogger(SetAsideCalls.class);

    List<Route> routes() {
        return List.of(
                Route.of("GET " + ALL + "?limit", call -> list(call, entry -> true)),
                Route.of("GET " + OF_ENTITY + "?limit", call -> {
                    EntityId entity = call.id(call.text("kind"));
                    return list(call, entry -> entry.covers(entity));
                }),
                Route.of("DELETE " + ALL, call -> release(call, entry -> true).thenApply(SetAsideCalls::answer)),
                Route.of("DELETE " + OF_ENTITY, call -> {
                    EntityId entity = call.id(call.text("kind"));
                    return release(call, entry -> entity.equals(entry.entity())).thenApply(SetAsideCalls::found);
                }),
                Route.of("DELETE " + ONE, call -> {
                    String id = call.text("entry");
                    return release(call, entry -> entry.id().equals(id)).thenApply(SetAsideCalls::found);
                }));
    }

    private CompletableFuture<Answer> list(ApiRequest call, Predicate<SetAsideEntry> wanted) {
        int limit = call.limit();
        return readers.run(() -> Answer.of(
                200,
                Map.of(
                        "handlers",
                        work.list().stream().filter(wanted).limit(limit).toList())));
    }

    private CompletableFuture<SetAsideWork.Release> release(ApiRequest call, Predicate<SetAsideEntry> wanted) {
        call.requireNoBody();
        return readers.run(() -> work.release(wanted));
    }

    private static Answer found(SetAsideWork.Release release) {
        if (release.released().isEmpty()) {
            throw new Problem(404, "No entry has that ID or names that entity. It may have been released since.");
        }
        return answer(release);
    }

    private static Answer answer(SetAsideWork.Release release) {
        for (SetAsideEntry entry : release.released()) {
            LOG.atWarn()
                    .addKeyValue("handler", entry.handler().described())
                    .log("An operator has released a handler that was set aside.");
        }
        return Answer.of(200, release);
    }
}
