package dev.seamline.bench.character;

import dev.seamline.bench.rig.Bots;
import dev.seamline.client.ActionResult;
import dev.seamline.client.SeamlineClient;
import dev.seamline.commands.terminal.CommandFailedException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** New characters of one size. They are in the store, and logged out. */
record Roster(String prefix, List<Sheet> sheets) {
    private static final int ITEMS_PER_ACTION = 500;
    private static final int MADE_AT_ONCE = 5;

    static Roster create(URI server, String prefix, int players, Realm.Outfit outfit) throws InterruptedException {
        Roster roster = new Roster(prefix, new ArrayList<>());
        while (roster.sheets.size() < players) {
            roster.add(server, Math.min(MADE_AT_ONCE, players - roster.sheets.size()), outfit);
        }
        return roster;
    }

    String name(int player) {
        return prefix + player;
    }

    private void add(URI server, int count, Realm.Outfit outfit) throws InterruptedException {
        List<SeamlineClient> clients = new ArrayList<>();
        try {
            List<CompletableFuture<ActionResult>> answers = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                SeamlineClient client = SeamlineClient.connect(server, name(sheets.size() + i));
                clients.add(client);
                answers.add(client.act(new Realm.Outfit(outfit.quests(), 0)));
                for (int left = outfit.items(); left > 0; left -= ITEMS_PER_ACTION) {
                    answers.add(client.act(new Realm.Outfit(0, Math.min(left, ITEMS_PER_ACTION))));
                }
            }
            Bots.await("be outfitted", () -> answers.stream().allMatch(CompletableFuture::isDone));
            for (CompletableFuture<ActionResult> answer : answers) {
                if (!answer.join().applied()) {
                    throw new CommandFailedException("A character could not be outfitted ("
                            + answer.join().reason() + "), so try fewer --items or --state-bytes.");
                }
            }
            for (SeamlineClient client : clients) {
                Bots.await(
                        "see their outfits",
                        () -> client.status()
                                .map(Sheet::new)
                                .filter(sheet -> sheet.holds(outfit))
                                .isPresent());
                sheets.add(new Sheet(client.status().orElseThrow()));
            }
        } finally {
            clients.forEach(SeamlineClient::close);
        }
    }
}
