package dev.seamline.protocol;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sorted map. A changed copy shares all but a logarithmic part with its original, and {@link #compare}
 * passes over what two maps share. Each entry has a weight, by whose running sum {@link #inRange} finds it.
 */
@ApiStatus.Internal
public final class PersistentMap<K, V> extends AbstractMap<K, V> {
    /** The bounds of a weight-balanced tree, for which one rotation after each change is proven to be enough. */
    private static final int MOST_TIMES_LARGER = 3;

    private static final int SINGLE_ROTATION_BELOW = 2;

    private final Comparator<? super K> order;
    private final @Nullable Node<K, V> root;

    /** An entry, and the tree below it. */
    public static final class Node<K, V> extends SimpleImmutableEntry<K, V> {
        private final int weight;
        private final int size;
        private final int totalWeight;

        /** Kept here, so that a walk down one path reads no node beside it. */
        private final int leftWeight;

        private final @Nullable Node<K, V> left;
        private final @Nullable Node<K, V> right;

        private Node(K key, V value, int weight, @Nullable Node<K, V> left, @Nullable Node<K, V> right) {
            super(key, value);
            this.weight = weight;
            this.left = left;
            this.right = right;
            size = 1 + sizeOf(left) + sizeOf(right);
            leftWeight = weightOf(left);
            totalWeight = Math.addExact(weight, Math.addExact(leftWeight, weightOf(right)));
        }

        /** One in the place of another, whose tree has the same keys. */
        @SuppressWarnings("ReferenceEquality") // A side that is the very same need not be read.
        private Node(Node<K, V> old, V value, int weight, @Nullable Node<K, V> left, @Nullable Node<K, V> right) {
            super(old.getKey(), value);
            this.weight = weight;
            this.left = left;
            this.right = right;
            size = old.size;
            leftWeight = left == old.left ? old.leftWeight : weightOf(left);
            totalWeight = Math.addExact(
                    weight, Math.addExact(leftWeight, right == old.right ? old.rightWeight() : weightOf(right)));
        }

        private int rightWeight() {
            return totalWeight - leftWeight - weight;
        }

        public int weight() {
            return weight;
        }

        private Node<K, V> over(@Nullable Node<K, V> newLeft, @Nullable Node<K, V> newRight) {
            return new Node<>(getKey(), getValue(), weight, newLeft, newRight);
        }
    }

    /** Hears of every entry of two maps, in order. */
    public interface Comparison<K, V> {
        /** Both have the very same values here, of this weight in all. */
        default void same(int weight) {}

        /** One of them lacks the key, or they have different objects for it. */
        void differ(K key, @Nullable Node<K, V> before, @Nullable Node<K, V> after);
    }

    private PersistentMap(Comparator<? super K> order, @Nullable Node<K, V> root) {
        this.order = order;
        this.root = root;
    }

    public static <K, V> PersistentMap<K, V> empty(Comparator<? super K> order) {
        return new PersistentMap<>(order, null);
    }

    @Override
    public int size() {
        return sizeOf(root);
    }

    /** Of all entries together. */
    public int weight() {
        return weightOf(root);
    }

    public @Nullable Node<K, V> entry(K key) {
        Node<K, V> node = root;
        while (node != null) {
            int side = order.compare(key, node.getKey());
            if (side == 0) {
                return node;
            }
            node = side < 0 ? node.left : node.right;
        }
        return null;
    }

    @Override
    @SuppressWarnings("unchecked") // As in any sorted map, a key of another class fails the comparison.
    public @Nullable V get(@Nullable Object key) {
        Node<K, V> node = key == null ? null : entry((K) key);
        return node == null ? null : node.getValue();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    public PersistentMap<K, V> with(K key, V value) {
        return with(key, value, 0);
    }

    public PersistentMap<K, V> with(K key, V value, int weight) {
        return new PersistentMap<>(order, with(root, key, value, weight));
    }

    private Node<K, V> with(@Nullable Node<K, V> node, K key, V value, int weight) {
        if (node == null) {
            return new Node<>(key, value, weight, null, null);
        }
        int side = order.compare(key, node.getKey());
        if (side == 0) {
            return new Node<K, V>(node, value, weight, node.left, node.right);
        }
        Node<K, V> old = side < 0 ? node.left : node.right;
        Node<K, V> child = with(old, key, value, weight);
        Node<K, V> left = side < 0 ? child : node.left;
        Node<K, V> right = side < 0 ? node.right : child;
        return child.size == sizeOf(old)
                ? new Node<K, V>(node, node.getValue(), node.weight, left, right)
                : balanced(node, left, right);
    }

    /** Returns this very map if it lacks the key. */
    public PersistentMap<K, V> without(K key) {
        return entry(key) == null ? this : new PersistentMap<>(order, without(requireNonNull(root), key));
    }

    private @Nullable Node<K, V> without(Node<K, V> node, K key) {
        int side = order.compare(key, node.getKey());
        if (side != 0) {
            return side < 0
                    ? balanced(node, without(requireNonNull(node.left), key), node.right)
                    : balanced(node, node.left, without(requireNonNull(node.right), key));
        }
        if (node.left == null || node.right == null) {
            return node.left == null ? node.right : node.left;
        }
        Node<K, V> next = node.right;
        while (next.left != null) {
            next = next.left;
        }
        return balanced(next, node.left, without(node.right, next.getKey()));
    }

    private static <K, V> Node<K, V> balanced(Node<K, V> top, @Nullable Node<K, V> left, @Nullable Node<K, V> right) {
        if (right != null && right.size + 1 > MOST_TIMES_LARGER * (sizeOf(left) + 1)) {
            Node<K, V> inner = right.left;
            return inner == null || inner.size + 1 < SINGLE_ROTATION_BELOW * (sizeOf(right.right) + 1)
                    ? right.over(top.over(left, inner), right.right)
                    : inner.over(top.over(left, inner.left), right.over(inner.right, right.right));
        }
        if (left != null && left.size + 1 > MOST_TIMES_LARGER * (sizeOf(right) + 1)) {
            Node<K, V> inner = left.right;
            return inner == null || inner.size + 1 < SINGLE_ROTATION_BELOW * (sizeOf(left.left) + 1)
                    ? left.over(left.left, top.over(inner, right))
                    : inner.over(left.over(left.left, inner.left), top.over(inner.right, right));
        }
        return top.over(left, right);
    }

    /** Visits the entries that overlap a stretch of the running weight, each with the weight before it. */
    public void inRange(int from, int to, ObjIntConsumer<Node<K, V>> visitor) {
        inRange(root, 0, from, to, visitor);
    }

    private void inRange(@Nullable Node<K, V> node, int start, int from, int to, ObjIntConsumer<Node<K, V>> visitor) {
        if (node == null) {
            return;
        }
        int own = start + node.leftWeight;
        if (own > from) {
            inRange(node.left, start, from, to, visitor);
        }
        if (own < to && own + node.weight > from) {
            visitor.accept(node, own);
        }
        if (own + node.weight < to) {
            inRange(node.right, own + node.weight, from, to, visitor);
        }
    }

    @Override
    public void forEach(BiConsumer<? super K, ? super V> visitor) {
        forEach(root, visitor);
    }

    private void forEach(@Nullable Node<K, V> tree, BiConsumer<? super K, ? super V> visitor) {
        for (Node<K, V> node = tree; node != null; node = node.right) {
            forEach(node.left, visitor);
            visitor.accept(node.getKey(), node.getValue());
        }
    }

    /** Compares it with an earlier map of the same order. */
    public void compare(PersistentMap<K, V> earlier, Comparison<K, V> comparison) {
        compare(earlier.root, root, weight(), comparison);
    }

    /** While no key has come or gone, two trees have one shape, and can be walked in step. */
    @SuppressWarnings("ReferenceEquality") // What is shared is what has not changed.
    private void compare(@Nullable Node<K, V> was, @Nullable Node<K, V> is, int weight, Comparison<K, V> comparison) {
        if (was == is) {
            if (is != null) {
                comparison.same(weight);
            }
        } else if (was == null || is == null || was.getKey() != is.getKey()) {
            merge(new Cursor<>(was), new Cursor<>(is), comparison);
        } else {
            compare(was.left, is.left, is.leftWeight, comparison);
            if (was.getValue() == is.getValue()) {
                comparison.same(is.weight);
            } else {
                comparison.differ(is.getKey(), was, is);
            }
            compare(was.right, is.right, is.rightWeight(), comparison);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void merge(Cursor<K, V> before, Cursor<K, V> after, Comparison<K, V> comparison) {
        while (before.hasNext() || after.hasNext()) {
            if (before.tree != null && before.tree == after.tree) {
                comparison.same(before.tree.totalWeight);
                before.tree = null;
                after.tree = null;
            } else if (before.tree != null || after.tree != null) {
                (sizeOf(before.tree) >= sizeOf(after.tree) ? before : after).descend();
            } else {
                compareNext(before, after, comparison);
            }
        }
    }

    private void compareNext(Cursor<K, V> before, Cursor<K, V> after, Comparison<K, V> comparison) {
        Node<K, V> was = before.above.peek();
        Node<K, V> now = after.above.peek();
        int side = was == null ? 1 : now == null ? -1 : order.compare(was.getKey(), now.getKey());
        was = side <= 0 ? before.next() : null;
        now = side >= 0 ? after.next() : null;
        if (was != null && now != null && was.getValue() == now.getValue()) {
            comparison.same(now.weight);
        } else {
            comparison.differ(requireNonNull(now == null ? was : now).getKey(), was, now);
        }
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<K, V>> iterator() {
                return new Cursor<>(root);
            }

            @Override
            public int size() {
                return sizeOf(root);
            }
        };
    }

    private static int sizeOf(@Nullable Node<?, ?> node) {
        return node == null ? 0 : node.size;
    }

    private static int weightOf(@Nullable Node<?, ?> node) {
        return node == null ? 0 : node.totalWeight;
    }

    /** What is left to visit: a whole tree, and then each node above it with all to its right. */
    private static final class Cursor<K, V> implements Iterator<Entry<K, V>> {
        final Deque<Node<K, V>> above = new ArrayDeque<>();

        @Nullable
        Node<K, V> tree;

        Cursor(@Nullable Node<K, V> tree) {
            this.tree = tree;
        }

        void descend() {
            Node<K, V> top = requireNonNull(tree);
            above.push(top);
            tree = top.left;
        }

        @Override
        public boolean hasNext() {
            return tree != null || !above.isEmpty();
        }

        @Override
        public Node<K, V> next() {
            while (tree != null) {
                descend();
            }
            Node<K, V> node = above.pop();
            tree = node.right;
            return node;
        }
    }
}
