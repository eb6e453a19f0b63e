package dev.bobbin.runtime.admission;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * State for each key that is in use, in stripes that are each their own lock. An entry keeps the hash that its key had
 * at first and is removed by identity, so a key that changes or throws cannot strand it. The table shrinks as it empties.
 */
public final class KeyTable<E extends KeyTable.Entry> {
    private static final int STRIPE_BITS = 4;
    private static final int MIN_SLOTS = 4;
    private static final int SLOTS_PER_LOCK = 256;

    private final Stripe<?>[] stripes = new Stripe<?>[1 << STRIPE_BITS];

    public KeyTable() {
        for (int i = 0; i < stripes.length; i++) {
            stripes[i] = new Stripe<>();
        }
    }

    /** Throws what the key's {@code hashCode} throws. */
    public static int hash(@Nullable Object key) {
        int scrambled = Objects.hashCode(key) * 0x9E3779B9;
        return scrambled ^ (scrambled >>> 16);
    }

    @SuppressWarnings("unchecked") // Only entries of this type are added.
    public Stripe<E> stripe(int hash) {
        return (Stripe<E>) stripes[hash >>> (Integer.SIZE - STRIPE_BITS)];
    }

    /** Visits each entry under its stripe's lock. */
    @SuppressWarnings("unchecked") // Only entries of this type are added.
    public void forEach(Consumer<E> action) {
        for (Stripe<?> stripe : stripes) {
            synchronized (stripe) {
                stripe.forEach(entry -> action.accept((E) entry));
            }
        }
    }

    /**
     * Visits the entries of the stripes that have waiting calls, until {@code most} of a stripe's
     * entries have had some. The lock is let go now and then, so a busy stripe may show an entry twice or never.
     *
     * @param visit returns whether calls wait behind the entry
     * @return how many calls wait in all
     */
    @SuppressWarnings("unchecked") // Only entries of this type are added.
    long surveyWaiting(int most, Predicate<E> visit) {
        long waiting = 0;
        for (Stripe<?> stripe : stripes) {
            int left;
            synchronized (stripe) {
                waiting += stripe.waiting;
                left = Math.min(stripe.waiting, most);
            }
            for (int from = 0; left > 0; from += SLOTS_PER_LOCK) {
                synchronized (stripe) {
                    int end = Math.min(from + SLOTS_PER_LOCK, stripe.slots.length);
                    for (int slot = from; slot < end; slot++) {
                        for (Entry entry = stripe.slots[slot]; entry != null; entry = entry.next) {
                            left -= visit.test((E) entry) ? 1 : 0;
                        }
                    }
                    left = end == stripe.slots.length ? 0 : left;
                }
            }
        }
        return waiting;
    }

    /** Removes and returns the entries that pass the test, which runs under their stripes' locks. */
    @SuppressWarnings("unchecked") // Only entries of this type are added.
    public List<E> removeIf(Predicate<E> test) {
        List<E> removed = new ArrayList<>();
        for (Stripe<?> stripe : stripes) {
            synchronized (stripe) {
                int before = removed.size();
                stripe.forEach(entry -> {
                    if (test.test((E) entry)) {
                        removed.add((E) entry);
                    }
                });
                removed.subList(before, removed.size()).forEach(stripe::remove);
            }
        }
        return removed;
    }

    /** Returns about how many entries there are. */
    public int size() {
        int size = 0;
        for (Stripe<?> stripe : stripes) {
            size += stripe.size;
        }
        return size;
    }

    /** The state of one key. */
    public static class Entry {
        private final @Nullable Object key;
        private final int hash;
        private @Nullable Entry next;

        protected Entry(@Nullable Object key, int hash) {
            this.key = key;
            this.hash = hash;
        }

        public final CallKey key() {
            return new CallKey(key, hash);
        }

        public final int hash() {
            return hash;
        }
    }

    /** The caller holds the stripe's monitor. A method that throws has changed nothing. */
    public static final class Stripe<E extends Entry> {
        private @Nullable Entry[] slots = new Entry[MIN_SLOTS];
        private int size;

        /** The calls that wait behind the stripe's keys, if the table's owner counts them. */
        int waiting;

        private Stripe() {}

        public int size() {
            return size;
        }

        private void forEach(Consumer<Entry> action) {
            for (Entry first : slots) {
                for (Entry entry = first; entry != null; entry = entry.next) {
                    action.accept(entry);
                }
            }
        }

        @SuppressWarnings("unchecked") // Only entries of this type are added.
        public @Nullable E find(@Nullable Object key, int hash) {
            Entry entry = slots[hash & (slots.length - 1)];
            while (entry != null && (entry.hash != hash || !Objects.equals(key, entry.key))) {
                entry = entry.next;
            }
            return (E) entry;
        }

        public void add(Entry entry) {
            if (size >= slots.length) {
                resize(2 * slots.length);
            }
            int slot = entry.hash & (slots.length - 1);
            entry.next = slots[slot];
            slots[slot] = entry;
            size++;
        }

        public void remove(Entry entry) {
            if (slots.length > MIN_SLOTS && size <= slots.length / 8) {
                resize(slots.length / 2);
            }
            int slot = entry.hash & (slots.length - 1);
            Entry before = null;
            for (Entry seen = slots[slot]; seen != null; before = seen, seen = seen.next) {
                if (seen == entry) {
                    if (before == null) {
                        slots[slot] = entry.next;
                    } else {
                        before.next = entry.next;
                    }
                    entry.next = null;
                    size--;
                    return;
                }
            }
        }

        private void resize(int length) {
            @Nullable Entry[] fresh;
            try {
                fresh = new Entry[length];
            } catch (OutOfMemoryError e) {
                // The present size is only slower, or larger.
                return;
            }
            for (Entry entry : slots) {
                while (entry != null) {
                    Entry next = entry.next;
                    int slot = entry.hash & (length - 1);
                    entry.next = fresh[slot];
                    fresh[slot] = entry;
                    entry = next;
                }
            }
            slots = fresh;
        }
    }
}
