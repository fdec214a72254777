package dev.seamline.core.feature.audit;

import java.math.BigInteger;
import java.util.Map;
import java.util.TreeMap;

/** Two sums per asset that ought to agree: what the ledger says, and what is found elsewhere. */
final class AssetSums {
    interface Mismatch {
        void found(String asset, BigInteger inLedger, BigInteger elsewhere);
    }

    private static final class Sums {
        BigInteger inLedger = BigInteger.ZERO;
        BigInteger elsewhere = BigInteger.ZERO;
    }

    private final Map<String, Sums> byAsset = new TreeMap<>();

    void addLedger(String asset, BigInteger amount) {
        Sums sums = byAsset.computeIfAbsent(asset, unused -> new Sums());
        sums.inLedger = sums.inLedger.add(amount);
        // Or else an account would remember every item that has passed through it.
        if (sums.inLedger.signum() == 0 && sums.elsewhere.signum() == 0) {
            byAsset.remove(asset);
        }
    }

    void addElsewhere(String asset, BigInteger amount) {
        Sums sums = byAsset.computeIfAbsent(asset, unused -> new Sums());
        sums.elsewhere = sums.elsewhere.add(amount);
    }

    void addElsewhere(Map<String, Long> amounts) {
        amounts.forEach((asset, amount) -> addElsewhere(asset, BigInteger.valueOf(amount)));
    }

    void compare(Mismatch mismatch) {
        byAsset.forEach((asset, sums) -> {
            if (!sums.inLedger.equals(sums.elsewhere)) {
                mismatch.found(asset, sums.inLedger, sums.elsewhere);
            }
        });
    }
}
