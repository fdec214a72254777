package dev.seamline.commands;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Standing;
import dev.seamline.client.ClientListener;
import dev.seamline.client.SeamlineClient;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.StartException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Content on a real server, as an operator and a client meet it. */
@Timeout(120)
class ContentCommandTest {
    record Item(String id, String name, int price) {}

    record Items(Map<String, Item> byId) {}

    record Tuning(int bonus, String gift) {}

    record Hero() {}

    record Duel() {}

    record Bout() {}

    record Started(String match) {}

    private static final Game GAME = game(Integer.MAX_VALUE);
    private static final String TUNING = "{\"bonus\": 1, \"gift\": \"sword\"}";

    @TempDir
    Path folder;

    private static Game game(int mostBonus) {
        return Game.define("shop", rules -> {
            rules.content(Items.class, "items.csv").makePublic();
            rules.content(Tuning.class, "tuning.json").check((tuning, check) -> {
                check.require(check.content(Items.class).byId().containsKey(tuning.gift()), "The gift is no item.");
                check.require(tuning.bonus() <= mostBonus, "The bonus is too high.");
            });
            rules.player(Hero.class, id -> new Hero())
                    .onAction(
                            Duel.class,
                            (hero, duel) ->
                                    hero.reply(new Started(hero.spawnMatch(new Bout(), Map.of(hero.id(), Goods.NONE))
                                            .text())));
            rules.match(Bout.class).recorded().onSpawn(bout -> {
                int prize = requireNonNull(bout.content(Items.class).byId().get("sword"))
                                .price()
                        + bout.content(Tuning.class).bonus();
                bout.finish(List.of(new Standing(bout.players().get(0), "win", 0, Goods.of("gold", prize))));
            });
        });
    }

    private ServerBuilder server(Game game) {
        return Seamline.server(game)
                .db("jdbc:sqlite:" + folder.resolve("world.db"))
                .port(0)
                .nodes(2);
    }

    private Ran run(String... args) {
        return Ran.inThisJvm(GameCommands.of(server(GAME)), args);
    }

    private String content(String items) throws IOException {
        Path files = Files.createTempDirectory(folder, "content");
        Files.writeString(files.resolve("items.csv"), items);
        Files.writeString(files.resolve("tuning.json"), TUNING);
        for (String litter : List.of("~$items.csv", "._items.csv", "items.xlsx")) {
            Files.writeString(files.resolve(litter), "\0");
        }
        return files.toString();
    }

    @Test
    void fiftyThousandItemsArePublishedToARunningServerAndTakenBack() throws Exception {
        String many = content(Stream.concat(
                        Stream.of("\uFEFFID;Name;Price", "sword;Épée;20"),
                        IntStream.range(1, 50_000).mapToObj(i -> "item" + i + ";Item number " + i + ";" + i))
                .collect(Collectors.joining("\r\n")));
        BlockingQueue<Long> heard = new LinkedBlockingQueue<>();
        ClientListener listener = new ClientListener() {
            @Override
            public void onContent(long version) {
                heard.add(version);
            }
        };
        try (Server server = server(GAME).start();
                SeamlineClient ada = SeamlineClient.builder(server.uri(), "ada")
                        .listener(listener)
                        .connect()) {
            assertThat(heard.take()).isEqualTo(1);
            assertThat(run("content", "publish", content("id,name,price\naxe,Axe,1\n"))
                            .exitedWith(1)
                            .text())
                    .contains("tuning.json: The gift is no item.");
            run("content", "publish", many, "--note", "Spring").exitedWith(0);
            assertThat(heard.take()).isEqualTo(2);
            String match = ada.act(new Duel()).get().result(Started.class).match();

            assertThat(ada.content(Items.class).get().byId())
                    .hasSize(50_000)
                    .containsEntry("sword", new Item("sword", "Épée", 20));
            assertThat(ada.content(Items.class, 1).get().byId()).hasSize(1);
            assertThatThrownBy(() -> ada.content(Items.class, 3).get()).hasMessageContaining("no version 3");
            assertThatThrownBy(() -> ada.content(Tuning.class).get()).hasMessageContaining("no public content");

            run("content", "restore", "9").exitedWith(1);
            run("content", "restore", "1").exitedWith(0);
            assertThat(heard.take()).isEqualTo(3);
            assertThat(ada.content(Items.class).get().byId()).hasSize(1);
            assertThat(run("content", "list").text()).contains("by hand  Spring", "Version 1 again", "Node 2 runs");
            run("replay", match).exitedWith(0);
            assertThat(run("player", "show", ada.ready().get().player().substring("player/".length()))
                            .text())
                    .containsPattern("21 gold .*, content 2]");
        }
    }

    @Test
    void aBuildThatCannotReadWhatWasPublishedIsFoundOutAndDoesNotStart() throws IOException {
        server(GAME).start().close();
        run("content", "publish", content("id,name,price\nsword,Sword,20\n")).exitedWith(0);
        assertThat(run("check").exitedWith(0).text()).contains("it was published by hand");

        ServerBuilder stricter = server(game(0));
        assertThat(Ran.inThisJvm(GameCommands.of(stricter), "check")
                        .exitedWith(1)
                        .text())
                .contains("The bonus is too high.");
        assertThatThrownBy(stricter::start)
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("The bonus is too high.", "content publish FOLDER");
    }

    @Test
    void aFolderIsCheckedWithoutAStore() throws IOException {
        String files = content("id,name,price\nsword,Épée,20\n");
        run("content", "check", files).exitedWith(0);
        Files.writeString(Path.of(files, "items.csv"), "id,name,price\nsword,Épée,20\n", StandardCharsets.ISO_8859_1);
        assertThat(run("content", "check", files, "--json")
                        .exitedWith(1)
                        .json()
                        .at("/problems/0")
                        .asString())
                .startsWith("items.csv: It is not UTF-8, from byte 21 on.");
        assertThat(run("content", "check", files + "x").exitedWith(1).text()).contains("cannot be read");
        assertThat(folder.resolve("world.db")).doesNotExist();
    }
}
