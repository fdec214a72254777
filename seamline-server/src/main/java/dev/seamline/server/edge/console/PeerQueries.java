package dev.seamline.server.edge.console;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.GatewayId;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.time.Daemons;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/** Puts a question to the consoles of the cluster's servers, this one's included, over the links that nodes use. */
final class PeerQueries implements AutoCloseable {
    /** No gateway has this index. */
    private static final int CONSOLE = Integer.MAX_VALUE;

    private static final int ANSWER_MS = 2_000;

    private final GatewayId self;
    private final MailboxRegistry mailboxes;
    private final BiFunction<String, String, Optional<Object>> responder;
    private final Mailbox mailbox = new Mailbox(() -> later(this::readMail));
    private final Map<Long, CompletableFuture<Optional<JsonNode>>> open = new ConcurrentHashMap<>();
    private final AtomicLong lastNumber = new AtomicLong();
    private final ThreadPoolExecutor thread = Daemons.pool("seamline-console", 1, Integer.MAX_VALUE);

    /** {@code responder} answers a topic and its argument, or is empty for a later build's. It must not block. */
    PeerQueries(long server, MailboxRegistry mailboxes, BiFunction<String, String, Optional<Object>> responder) {
        self = new GatewayId(server, CONSOLE);
        this.mailboxes = mailboxes;
        this.responder = responder;
        // It refuses tasks only when the server is stopping, and whoever asked then runs out of time.
        thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        mailboxes.add(self, mailbox);
    }

    /** The answers that came in time, by server. */
    CompletableFuture<Map<Long, JsonNode>> ask(Collection<Long> servers, String topic, String argument) {
        Map<Long, JsonNode> answers = new ConcurrentHashMap<>();
        return CompletableFuture.allOf(servers.stream()
                        .map(server -> ask(server, topic, argument)
                                .thenAccept(answer -> answer.ifPresent(json -> answers.put(server, json))))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> answers);
    }

    CompletableFuture<Optional<JsonNode>> ask(long server, String topic, String argument) {
        long number = lastNumber.incrementAndGet();
        CompletableFuture<Optional<JsonNode>> answer = new CompletableFuture<>();
        open.put(number, answer);
        send(new GatewayId(server, CONSOLE), new PeerMessage.Inquiry(self, number, topic, argument));
        return answer.completeOnTimeout(Optional.empty(), ANSWER_MS, TimeUnit.MILLISECONDS)
                .whenComplete((json, failure) -> open.remove(number));
    }

    /** Runs a task once the answers that are being given have left. */
    void later(Runnable task) {
        thread.execute(task);
    }

    private void readMail() {
        mailbox.drain(Mailbox.CAPACITY, (to, message) -> {
            if (message instanceof PeerMessage.Inquiry inquiry) {
                responder
                        .apply(inquiry.topic(), inquiry.argument())
                        .map(Json.LENIENT::writeValueAsString)
                        .ifPresent(json -> send(inquiry.from(), new PeerMessage.Finding(inquiry.number(), json)));
            } else if (message instanceof PeerMessage.Finding finding) {
                CompletableFuture<Optional<JsonNode>> answer = open.get(finding.number());
                if (answer != null) {
                    answer.complete(Optional.of(Json.LENIENT.readTree(finding.json())));
                }
            }
        });
    }

    private void send(GatewayId to, PeerMessage message) {
        Sender sender = new Sender(mailboxes);
        sender.send(to, message);
        sender.flush();
    }

    @Override
    public void close() {
        mailboxes.remove(self);
        thread.shutdownNow();
    }
}
