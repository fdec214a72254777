package dev.seamline.core.engine.handler;

import dev.seamline.api.KindRules.Handler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs a kind's spawn handlers as one transaction. If each were kept alone after a failure, a later build that has other
 * handlers could not tell which had run.
 */
final class SpawnHandlers {
    private SpawnHandlers() {}

    /** One that rejects is left out, and the others run again. */
    static Verdict run(Handler all, Function<Consumer<Transaction>, Verdict> runner) {
        if (!(all instanceof Handler.Several)) {
            return runner.apply(transaction -> transaction.call(all));
        }
        List<Integer> parts =
                new ArrayList<>(IntStream.range(0, all.parts().size()).boxed().toList());
        while (true) {
            int[] returned = {0};
            Verdict verdict =
                    runner.apply(transaction -> transaction.callParts(all, List.copyOf(parts), () -> returned[0]++));
            boolean rejected = verdict instanceof Verdict.Decided && !verdict.applied() && verdict.failure() == null;
            if (!rejected || returned[0] == parts.size() || parts.size() == 1) {
                return verdict;
            }
            parts.remove(returned[0]);
        }
    }
}
