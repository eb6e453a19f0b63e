package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.failure.UnreadFailure;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A future that waits for several others, through a link in each one's list. */
public final class Junction<T extends @Nullable Object> extends DerivedFuture<T> {
    private static final VarHandle MISSING =
            Handles.field(MethodHandles.lookup(), Junction.class, "missing", int.class);

    /** So far from zero that no number of later results brings the count back to it. */
    private static final int DECIDED = Integer.MIN_VALUE / 2;

    private enum Kind {
        /** Gives the list of all values, or the first failure, which gives the others up. */
        ALL,

        /** Waits for all, and gives the list of values, or the failure that is first in the list. */
        BOTH,

        /** Gives the first result. */
        EITHER,

        /** Gives the first value, or the last failure. */
        ANY_SUCCESS,

        /** Gives null when all have ended, and reads no failure. */
        ENDED
    }

    private final Kind kind;

    /** For a race that had not ended when it was chained on: the future that it was called on. */
    private @Nullable BobbinFuture<?> receiver;

    /** Null once the result is set. */
    private volatile BobbinFuture<?> @Nullable [] members;

    /** The members still to end, and one more until all have been looked at; negative once the result is decided. */
    @SuppressWarnings("UnusedVariable") // Read through MISSING.
    private volatile int missing;

    private Junction(Kind kind, BobbinFuture<?>[] members, @Nullable TaskEnvironment environment) {
        super(environment);
        this.kind = kind;
        this.members = members;
        this.missing = members.length + 1;
    }

    public static <T extends @Nullable Object> CompletableFuture<List<T>> all(
            List<? extends CompletableFuture<? extends T>> futures) {
        return of(Kind.ALL, futures.toArray(new CompletionStage<?>[0]));
    }

    public static <T extends @Nullable Object> CompletableFuture<T> anySuccess(List<? extends Task<T>> tasks) {
        return of(Kind.ANY_SUCCESS, tasks.toArray(new CompletionStage<?>[0]));
    }

    public static CompletableFuture<@Nullable Void> ended(List<? extends Task<?>> tasks) {
        return of(Kind.ENDED, tasks.toArray(new CompletionStage<?>[0]));
    }

    static Junction<?> both(BobbinFuture<?> one, CompletionStage<?> other) {
        return of(Kind.BOTH, one, other);
    }

    static Junction<?> either(BobbinFuture<?> one, CompletionStage<?> other) {
        requireNonNull(other);
        Junction<?> first = one.isDone()
                ? of(Kind.EITHER, one)
                : other instanceof BobbinFuture ? of(Kind.EITHER, one, other) : raceWithForeign(one, other);
        first.receiver = first.isDone() ? null : one;
        return first;
    }

    private static Junction<?> raceWithForeign(BobbinFuture<?> one, CompletionStage<?> other) {
        // The other future may outlive any number of races. The JDK removes its own link from it when one is over.
        CompletableFuture<Object> over = new CompletableFuture<>();
        Junction<?> first = of(Kind.EITHER, one, CompletableFuture.anyOf(other.toCompletableFuture(), over));
        first.observe((value, failure) -> over.complete(first));
        return first;
    }

    /** Returns what a function gets that runs only now: if both sides of a race have ended, the receiver's result. */
    BobbinFuture<?> input() {
        return receiver != null && receiver.isDone() ? receiver : this;
    }

    /** Returns whether a plain future would use the executor of a stage on this one even if there is a failure. */
    boolean failsOnExecutor() {
        return kind == Kind.BOTH ? isDone() : receiver != null;
    }

    static @Nullable Object first(Object both) {
        return ((List<?>) both).get(0);
    }

    static @Nullable Object second(Object both) {
        return ((List<?>) both).get(1);
    }

    private static <T extends @Nullable Object> Junction<T> of(Kind kind, CompletionStage<?>... sources) {
        TaskEnvironment environment = null;
        for (CompletionStage<?> source : sources) {
            if (requireNonNull(source) instanceof BobbinFuture<?> own && environment == null) {
                environment = own.environment();
            }
        }
        BobbinFuture<?>[] members = new BobbinFuture<?>[sources.length];
        for (int i = 0; i < members.length; i++) {
            members[i] = ForeignStage.of(sources[i], environment);
        }
        Junction<T> junction = new Junction<>(kind, members, environment);
        junction.link(members);
        return junction;
    }

    private void link(BobbinFuture<?>[] all) {
        int ended = 1;
        BobbinFuture<?> deciding = null;
        for (int i = 0; i < all.length && deciding == null; i++) {
            if (!all[i].isDone()) {
                all[i].whenDone(new Link(this, all[i]));
            } else if (decidesAlone(all[i])) {
                deciding = all[i];
            } else {
                ended++;
            }
        }
        if (deciding != null ? tryDecide() : countEnded(ended)) {
            settle(deciding);
        }
    }

    private boolean decidesAlone(BobbinFuture<?> member) {
        boolean failed = member.isCompletedExceptionally();
        if (failed && kind == Kind.ANY_SUCCESS) {
            member.markRead();
        }
        return kind == Kind.EITHER || kind == (failed ? Kind.ALL : Kind.ANY_SUCCESS);
    }

    private boolean tryDecide() {
        return (int) MISSING.getAndSet(this, DECIDED) > 0;
    }

    private boolean countEnded(int count) {
        return (int) MISSING.getAndAdd(this, -count) == count;
    }

    /** Sets the result from the member that decided it alone, or else from all. */
    @SuppressWarnings("unchecked") // Each factory names the type that its kind gives.
    private void settle(@Nullable BobbinFuture<?> deciding) {
        BobbinFuture<?>[] all = members;
        if (all == null) {
            return;
        }
        // Last first, so that a worker freed by one interrupt does not start the next call.
        for (int i = all.length - 1; i >= 0 && deciding != null; i--) {
            if (kind == Kind.ALL) {
                all[i].giveUp();
            } else if (kind == Kind.EITHER) {
                all[i].loseDependent();
            }
        }
        BobbinFuture<?> source = deciding != null || kind == Kind.ENDED ? deciding : firstFailed(all);
        if (source == null) {
            trySetValue(kind == Kind.ENDED ? null : (T) values(all));
        } else if (source.isCompletedExceptionally()) {
            Throwable failure = source.failure();
            fail(kind == Kind.ANY_SUCCESS ? wrap(failure) : failure, unreadOf(all));
        } else {
            trySetValue((T) source.value());
        }
        members = null;
    }

    private static @Nullable BobbinFuture<?> firstFailed(BobbinFuture<?>[] all) {
        for (BobbinFuture<?> member : all) {
            if (member.isCompletedExceptionally()) {
                return member;
            }
        }
        return null;
    }

    private static List<@Nullable Object> values(BobbinFuture<?>[] all) {
        @Nullable Object[] values = new Object[all.length];
        for (int i = 0; i < all.length; i++) {
            values[i] = all[i].value();
        }
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** Reading the one failure that this future shows counts as reading those of all its members. */
    private static @Nullable UnreadFailure unreadOf(BobbinFuture<?>[] all) {
        List<UnreadFailure> unread = new ArrayList<>();
        for (BobbinFuture<?> member : all) {
            UnreadFailure failure = member.unread();
            if (failure != null) {
                unread.add(failure);
            }
        }
        return UnreadFailure.combine(unread);
    }

    @Override
    boolean addSources(List<BobbinFuture<?>> sources) {
        BobbinFuture<?>[] all = members;
        if (all != null) {
            Collections.addAll(sources, all);
        }
        return kind != Kind.EITHER && kind != Kind.ANY_SUCCESS;
    }

    @Override
    void abandon(ArrayDeque<BobbinFuture<?>> abandoned) {
        BobbinFuture<?>[] all = members;
        if (tryDecide() && cancel(true) && all != null && kind == Kind.ALL) {
            Collections.addAll(abandoned, all);
        }
    }

    private static final class Link implements Dependent {
        // Not final, which would cost a fence per link. The member's list publishes them.
        private Junction<?> junction;
        private BobbinFuture<?> member;
        private boolean counted;
        private boolean settles;
        private @Nullable Dependent next;

        Link(Junction<?> junction, BobbinFuture<?> member) {
            this.junction = junction;
            this.member = member;
        }

        @Override
        public @Nullable Dependent fire(@Nullable RunContext on) {
            boolean alone = junction.decidesAlone(member);
            if (!counted) {
                settles = alone ? junction.tryDecide() : junction.countEnded(1);
                counted = true;
            }
            if (!settles) {
                return null;
            }
            junction.settle(alone ? member : null);
            return junction.takeDependents();
        }

        @Override
        public boolean isObsolete() {
            return junction.missing < 0 || junction.isDone();
        }

        @Override
        public @Nullable Dependent next() {
            return next;
        }

        @Override
        public void setNext(@Nullable Dependent next) {
            this.next = next;
        }
    }
}
