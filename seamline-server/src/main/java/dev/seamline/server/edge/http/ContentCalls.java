package dev.seamline.server.edge.http;

import dev.seamline.api.InvalidContentException;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.Draft;
import dev.seamline.core.store.Store;
import dev.seamline.store.query.ContentOverview;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An operator's calls on the content. They go to the store, from which every node learns. */
record ContentCalls(ContentLibrary library, Store store, Workers readers, Workers publisher) {
    static final String ALL = "/v1/content";
    static final String RESTORE = ALL + "/versions/{version}/restore";
    /** Text grows when it is quoted. */
    static final int MAX_BODY_BYTES = 2 * Draft.MAX_BYTES;

    private static final Logger LOG = LoggerFactory.getLogger(ContentCalls.class);

    static boolean takesFiles(String method, String uri) {
        return uri.equals(method.equals("PUT") ? ALL : ALL + "/check");
    }

    List<Route> routes() {
        return List.of(
                Route.of("GET " + ALL + "?before&limit", call -> {
                    long before = call.before();
                    int limit = call.limit();
                    return readers.run(() -> Answer.of(200, ContentOverview.of(store, before, limit)));
                }),
                Route.of("PUT " + ALL, call -> checked(() -> publish(call.body().only("files", "note")))),
                Route.of(
                        "POST " + ALL + "/check",
                        call -> checked(() -> {
                            Draft draft = library.check(files(call.body().only("files", "note")));
                            return Answer.of(200, Map.of("digest", draft.digest()));
                        })),
                Route.of("GET " + ALL + "/versions/{version}", call -> {
                    long version = version(call.text("version"));
                    return readers.run(() -> {
                        Map<String, String> files = store.content().files(version);
                        return files.isEmpty() ? noSuch(version) : Answer.of(200, Map.of("files", files));
                    });
                }),
                Route.of("POST " + RESTORE, call -> {
                    call.requireNoBody();
                    long version = version(call.text("version"));
                    return checked(() -> {
                        ContentLibrary.Publication restored = library.restore(store.content(), version);
                        return restored == null ? noSuch(version) : answer(restored);
                    });
                }));
    }

    /** Even the body is parsed on the publisher's thread, since megabytes would hold up a gateway. */
    private CompletableFuture<Answer> checked(Supplier<Answer> work) {
        return publisher.run(() -> {
            try {
                return work.get();
            } catch (InvalidContentException e) {
                Answer answer = Answer.problem(422, String.valueOf(e.getMessage()));
                e.problems().forEach(answer.body().putArray("problems")::add);
                return answer;
            }
        });
    }

    private Answer publish(Field body) {
        String note = body.get("note").text("");
        return answer(library.publish(store.content(), library.check(files(body)), note));
    }

    private static Map<String, String> files(Field body) {
        Map<String, String> files = new TreeMap<>();
        for (String name : body.get("files").names()) {
            Field file = body.get("files").get(name);
            if (!file.value().isString()) {
                throw file.wrong("It must be the file's text, in quotes.");
            }
            files.put(name, file.value().stringValue());
        }
        return files;
    }

    private static Answer answer(ContentLibrary.Publication publication) {
        if (publication.added()) {
            LOG.info("An operator has published version {} of the content.", publication.version());
        }
        return Answer.of(publication.added() ? 201 : 200, publication);
    }

    static long version(String text) {
        if (!text.matches("[1-9][0-9]{0,14}")) {
            throw Problem.malformed("version", "It must be a whole number from 1.");
        }
        return Long.parseLong(text);
    }

    static Answer noSuch(long version) {
        return Answer.problem(404, "The content has no version " + version + ".");
    }
}
