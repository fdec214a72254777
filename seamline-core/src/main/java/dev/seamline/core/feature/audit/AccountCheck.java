package dev.seamline.core.feature.audit;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Goods are conserved: an account's ledger sum is its wallet, its pending rewards and the goods in its inbox. */
final class AccountCheck {
    private static final BigInteger MAX_AMOUNT = BigInteger.valueOf(Goods.MAX_AMOUNT);

    private final Consumer<String> violations;
    private final Map<EntityId, AssetSums> accounts = new LinkedHashMap<>();

    AccountCheck(Consumer<String> violations) {
        this.violations = violations;
    }

    long accounts() {
        return accounts.size();
    }

    void entity(EntityRow row) {
        hold(row.id(), "wallet", row.content().wallet(), true);
        // Pending rewards are what did not fit under the limit, so they have none.
        hold(row.id(), "pending rewards", row.content().pending(), false);
    }

    private void hold(EntityId id, String place, String json, boolean limited) {
        AssetSums account = account(id);
        JsonNode balances;
        try {
            balances = Json.STRICT.readTree(json);
        } catch (JacksonException e) {
            balances = Json.STRICT.missingNode();
        }
        if (!balances.isObject() || !balances.valueStream().allMatch(JsonNode::isIntegralNumber)) {
            violations.accept("The " + place + " of " + id + " cannot be read as whole amounts by asset.");
            return;
        }
        balances.forEachEntry((asset, value) -> {
            BigInteger amount = value.bigIntegerValue();
            account.addElsewhere(asset, amount);
            if (amount.signum() < 0 || (limited && amount.compareTo(MAX_AMOUNT) > 0)) {
                violations.accept(id + " has " + (amount.signum() < 0 ? "a negative" : "an oversized") + " balance of "
                        + amount + " " + asset + " in its " + place + ".");
            }
        });
    }

    void message(Message message) {
        account(message.to()).addElsewhere(message.goods().amounts());
    }

    void transfer(Transfer transfer) {
        if (transfer.amount() < 1 || transfer.amount() > Goods.MAX_AMOUNT) {
            violations.accept("A ledger row of " + transfer.cause().operation() + " moves " + transfer.amount() + " "
                    + transfer.asset() + ", which is not a possible amount.");
        }
        BigInteger amount = BigInteger.valueOf(transfer.amount());
        if (transfer.from() != null) {
            account(transfer.from()).addLedger(transfer.asset(), amount.negate());
        }
        if (transfer.to() != null) {
            account(transfer.to()).addLedger(transfer.asset(), amount);
        }
    }

    void finish() {
        accounts.forEach((id, account) -> account.compare((asset, inLedger, held) -> violations.accept(
                id + " holds " + held + " " + asset + ", but its ledger rows add up to " + inLedger + ".")));
    }

    private AssetSums account(EntityId id) {
        return accounts.computeIfAbsent(id, unused -> new AssetSums());
    }
}
