package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.admission.StartCondition;
import org.jspecify.annotations.Nullable;

/** Conditions in the order of their arrival, each its own link, so that no change allocates. Its owner's lock guards it. */
final class Chain<L extends Chain.Link<L>> {
    /** A condition that is in at most one chain at a time. */
    abstract static class Link<L> extends StartCondition {
        @Nullable
        L earlier;

        @Nullable
        L later;
    }

    private @Nullable L first;
    private @Nullable L last;
    private int size;

    @Nullable
    L first() {
        return first;
    }

    int size() {
        return size;
    }

    void add(L link) {
        link.earlier = last;
        if (last == null) {
            first = link;
        } else {
            last.later = link;
        }
        last = link;
        size++;
    }

    void remove(L link) {
        if (link.earlier == null) {
            first = link.later;
        } else {
            link.earlier.later = link.later;
        }
        if (link.later == null) {
            last = link.earlier;
        } else {
            link.later.earlier = link.earlier;
        }
        link.earlier = null;
        link.later = null;
        size--;
    }
}
