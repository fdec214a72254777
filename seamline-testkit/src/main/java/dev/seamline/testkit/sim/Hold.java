package dev.seamline.testkit.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Keeps back the packets or commits that match a condition, until the test decides what becomes of them. */
public final class Hold<T> {
    private final Predicate<T> condition;
    private final List<T> caught = new ArrayList<>();
    private final List<Runnable> deliveries = new ArrayList<>();
    private boolean open = true;

    private Hold(Predicate<T> condition) {
        this.condition = condition;
    }

    static <T> Hold<T> addTo(List<Hold<T>> holds, Predicate<T> condition) {
        Hold<T> hold = new Hold<>(condition);
        holds.add(hold);
        return hold;
    }

    /** Whether one of the holds has taken the item. */
    static <T> boolean takes(List<Hold<T>> holds, T item, Runnable delivery) {
        for (Hold<T> hold : holds) {
            if (hold.open && hold.condition.test(item)) {
                hold.caught.add(item);
                hold.deliveries.add(delivery);
                return true;
            }
        }
        return false;
    }

    /** All that it has kept back so far. */
    public List<T> caught() {
        return List.copyOf(caught);
    }

    public boolean hasCaught() {
        return !caught.isEmpty();
    }

    /** Lets later ones pass. What it holds is lost, unless it is released after all. */
    public void stop() {
        open = false;
    }

    /** Lets later ones pass, and lets go of what it holds, late as it is. */
    public void release() {
        stop();
        deliveries.forEach(Runnable::run);
        deliveries.clear();
    }
}
