package dev.seamline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.seamline.api.Game;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.client.ActionResult;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.bot.Bot;
import dev.seamline.client.bot.Controls;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.WireLimits;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plays any game without knowing its rules: it sends the player's inputs and actions, filled with seeded values. IDs and
 * text come from what it sees, holds and hears, so it can pick up a thing or accept an offer.
 */
public final class RandomBot implements Bot {
    private static final int STEPS_PER_ACTION = 10;

    /** An input is held for a while, or a walk would lead nowhere. */
    private static final int STEPS_PER_INPUT = 40;

    private final List<RecordSpec> inputs;
    private final List<RecordSpec> actions;
    private final RandomValues values = new RandomValues();
    private @Nullable Payload held;

    public RandomBot(Game game) {
        inputs = recordsOf(game, Trigger.INPUT);
        actions = recordsOf(game, Trigger.ACTION);
    }

    private static List<RecordSpec> recordsOf(Game game, Trigger trigger) {
        return game.kinds().stream()
                .filter(kind -> kind.role() == Role.PLAYER)
                .flatMap(kind -> kind.handlers().getOrDefault(trigger, Map.of()).keySet().stream())
                .map(type -> requireNonNull(game.spec().records().get(type)))
                .sorted(Comparator.comparing(RecordSpec::name))
                .toList();
    }

    @Override
    public void step(Controls me) {
        if (held == null || me.oneIn(STEPS_PER_INPUT)) {
            held = anyOf(inputs, WireLimits.INPUT_BYTES, me);
        }
        if (held != null) {
            me.input(held);
        }
        Payload action = me.oneIn(STEPS_PER_ACTION) ? anyOf(actions, WireLimits.ACTION_BYTES, me) : null;
        if (action != null) {
            me.act(action);
        }
    }

    private @Nullable Payload anyOf(List<RecordSpec> records, int maxBytes, Controls me) {
        if (records.isEmpty()) {
            return null;
        }
        RecordSpec record = records.get(me.random().nextInt(records.size()));
        String json = values.jsonOf(record, me);
        return json.getBytes(UTF_8).length <= maxBytes ? new Payload(record.name(), json) : null;
    }

    @Override
    public void onEvent(GameEvent event) {
        values.hear(event.payload().json());
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        if (result.hasResult()) {
            values.hear(result.detail());
        }
    }
}
