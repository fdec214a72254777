import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.server.Seamline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A game with a large character, whose state holds hashes by which a client can tell that it has all of it. */
public final class Saga {
    public record Quest(int stage, String note) {}

    /** {@code lowMana} is always the negative of {@code mana}, far from it in the text. */
    public record Hero(
            int mana, Map<String, Quest> quests, List<String> diary, int stateHash, int walletHash, int lowMana) {}

    public record Blade(int edge, String rune) {}

    /** Makes so many changes, which follow from the seed. */
    public record Live(long seed, int changes) {}

    public record Travel(Position to) {}

    private static final List<String> WORDS = List.of("🎲", "🎯", "\ufeff", "é世", "\",\"", "\\", "}]", "an old tale ");

    public static void main(String[] args) {
        Game game = Game.define("saga", rules -> {
            rules.world(120, 80).cellSize(20).viewRadius(15);
            rules.record(Blade.class);
            rules.player(Hero.class, id -> new Hero(0, Map.of(), List.of(), 0, 0, 0))
                    .onTick(me -> {
                        Hero was = me.state();
                        int mana = was.mana() + 1;
                        me.set(new Hero(mana, was.quests(), was.diary(), was.stateHash(), was.walletHash(), -mana));
                    })
                    .onAction(Travel.class, (me, travel) -> me.moveTo(travel.to()))
                    .onAction(Live.class, Saga::live);
        });
        Seamline.run(game, args);
    }

    private static void live(Player<Hero> me, Live live) {
        Random random = new Random(live.seed());
        Hero hero = me.state();
        Map<String, Quest> quests = new TreeMap<>(hero.quests());
        List<String> diary = new ArrayList<>(hero.diary());
        List<String> blades = new ArrayList<>(me.wallet().items(Blade.class).keySet());
        for (int i = 0; i < live.changes(); i++) {
            String quest = random.nextInt(9) == 0 ? "__proto__" : "q" + random.nextInt(900);
            int choice = random.nextInt(blades.isEmpty() || diary.isEmpty() ? 12 : 16);
            switch (choice) {
                case 0, 1, 2, 3 -> quests.put(quest, new Quest(random.nextInt(9), words(random, 20)));
                case 4 -> diary.add(random.nextInt(diary.size() + 1), words(random, 9));
                case 5 -> me.wallet().grant("coin", 1);
                case 6 -> quests.remove(quest);
                case 12 -> me.wallet().spend(blades.remove(random.nextInt(blades.size())), 1);
                case 13, 14 ->
                    me.wallet().update(blades.get(random.nextInt(blades.size())), new Blade(i, words(random, 2)));
                case 15 -> diary.set(random.nextInt(diary.size()), words(random, 9));
                default -> blades.add(me.wallet().mint(new Blade(i, words(random, 2))));
            }
        }
        StringBuilder state = new StringBuilder();
        quests.forEach((name, quest) -> state.append(name).append(quest.stage()).append(quest.note()));
        diary.forEach(state::append);
        StringBuilder wallet = new StringBuilder();
        new TreeMap<>(me.wallet().balances().amounts())
                .forEach((asset, amount) -> wallet.append(asset).append(amount));
        new TreeMap<>(me.wallet().items(Blade.class))
                .forEach((id, blade) -> wallet.append(id).append(blade.edge()).append(blade.rune()));
        me.set(new Hero(
                hero.mana(), quests, diary, state.toString().hashCode(), wallet.toString().hashCode(), -hero.mana()));
    }

    private static String words(Random random, int count) {
        return String.join("", random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList());
    }
}
