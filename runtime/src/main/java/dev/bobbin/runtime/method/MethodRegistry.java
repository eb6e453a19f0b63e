package dev.bobbin.runtime.method;

import static java.util.Objects.requireNonNull;

import dev.bobbin.rules.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The methods of one Bobbin, and the settings for them. Specs change under its lock; listeners run after that. */
public final class MethodRegistry {
    /** A change of settings, which may change other things together with the methods. */
    public interface Update {
        /**
         * Runs under the registry's lock, so no method registers meanwhile. It must pass the new settings to {@code
         * propose}, which throws if they do not fit, before it changes anything. They take effect when it returns.
         */
        void run(Consumer<@Nullable MethodOverrides> propose);
    }

    /**
     * By declaration, not by identity alone: a method that is both asynchronous and scheduled has two, and so may a
     * class that two loaders have loaded. Written under the lock, which guards the other fields too.
     */
    private final Map<MethodSpec, MethodEntry> byDeclaration = new ConcurrentHashMap<>();

    private final List<MethodEntry> entries = new ArrayList<>();
    private final Map<String, SharedPart<LimitSpec>> namedLimits = new HashMap<>();
    private final Map<String, SharedPart<BreakerSpec>> namedBreakers = new HashMap<>();
    private final Consumer<String> warnings;
    private final Set<String> warned = new HashSet<>();
    private boolean pastStartUp;
    private boolean watched;
    private @Nullable MethodOverrides overrides;

    /** A limit or a breaker, and the first method that declared it. */
    private record SharedPart<S>(SpecEntry<S> entry, MethodId first) {}

    /** Takes the settings of start-up, or null if there are none. */
    public MethodRegistry(@Nullable MethodOverrides overrides, Consumer<String> warnings) {
        this.overrides = overrides;
        this.warnings = warnings;
    }

    /**
     * Returns the method's entry. Only the first call for a method takes a lock or keeps anything.
     *
     * @throws IllegalArgumentException if another method has a different limit or breaker of the same name, or if a
     *     setting does not fit the method
     */
    public MethodEntry register(MethodSpec declared) {
        MethodEntry entry = byDeclaration.get(declared);
        if (entry == null) {
            // The new method's settings may change a limit that it shares with earlier ones.
            List<Runnable> due = new ArrayList<>();
            entry = add(declared, due);
            tell(due);
        }
        return entry;
    }

    /** Returns every method, in the order of registration. */
    public synchronized List<MethodEntry> entries() {
        return List.copyOf(entries);
    }

    /** As {@link #entries}, and has the methods that register from now on counted from their first call. */
    public synchronized List<MethodEntry> watch() {
        watched = true;
        return entries();
    }

    /** Changes the settings: all of them, or if the update throws, none. */
    public void update(Update update) {
        List<Runnable> due = new ArrayList<>();
        boolean warn;
        synchronized (this) {
            List<MethodOverrides> accepted = new ArrayList<>();
            update.run(proposed -> {
                if (proposed != null) {
                    proposed.apply(declarations());
                    accepted.add(proposed);
                }
            });
            for (MethodOverrides next : accepted) {
                overrides = next;
                publish(next.apply(declarations()), due);
            }
            warn = pastStartUp;
        }
        tell(due);
        if (warn) {
            warnOfUnclaimed();
        }
    }

    /**
     * Warns, once each, of the settings that no method has claimed. Call it when the application has had time to make
     * its facades, and at close. After the first call, each {@link #update} does the same at once.
     */
    public void warnOfUnclaimed() {
        List<String> fresh = new ArrayList<>();
        synchronized (this) {
            pastStartUp = true;
            if (overrides == null) {
                return;
            }
            for (Map.Entry<String, String> warning :
                    overrides.unclaimed(declarations()).entrySet()) {
                if (warned.add(warning.getKey())) {
                    fresh.add(warning.getValue());
                }
            }
        }
        fresh.forEach(warnings);
    }

    private synchronized MethodEntry add(MethodSpec declared, List<Runnable> due) {
        MethodEntry entry = byDeclaration.get(declared);
        if (entry != null) {
            return entry;
        }
        LimitSpec limit = declared.limit();
        BreakerSpec breaker = declared.breaker();
        SharedPart<LimitSpec> ownLimit =
                limit == null ? null : share(namedLimits, "@Limit", limit.name(), limit, declared.id());
        SharedPart<BreakerSpec> ownBreaker = breaker == null
                ? null
                : share(namedBreakers, "@CircuitBreaker", breaker.name(), breaker, declared.id());
        List<MethodSpec> settled = null;
        if (overrides != null && overrides.mayName(declared.id())) {
            List<MethodSpec> all = declarations();
            all.add(declared);
            settled = overrides.apply(all);
        }

        // Nothing is kept before this point, so a method that is rejected leaves nothing behind.
        MethodSpec spec = declared;
        if (ownLimit != null) {
            keep(namedLimits, ownLimit.entry.spec().name(), ownLimit);
            spec = spec.withLimit(ownLimit.entry.spec());
        }
        if (ownBreaker != null) {
            keep(namedBreakers, ownBreaker.entry.spec().name(), ownBreaker);
            spec = spec.withBreaker(ownBreaker.entry.spec());
        }
        entry = new MethodEntry(
                declared, spec, ownLimit == null ? null : ownLimit.entry, ownBreaker == null ? null : ownBreaker.entry);
        if (watched) {
            entry.tally().read();
        }
        entries.add(entry);
        if (settled != null) {
            publish(settled, due);
        }
        byDeclaration.put(declared, entry);
        return entry;
    }

    private List<MethodSpec> declarations() {
        List<MethodSpec> declared = new ArrayList<>();
        for (MethodEntry entry : entries) {
            declared.add(entry.declared());
        }
        return declared;
    }

    private void publish(List<MethodSpec> specs, List<Runnable> due) {
        for (int i = 0; i < specs.size(); i++) {
            MethodEntry entry = entries.get(i);
            MethodSpec spec = specs.get(i);
            if (entry.limit() != null) {
                entry.limit().update(requireNonNull(spec.limit()), due);
            }
            if (entry.breaker() != null) {
                entry.breaker().update(requireNonNull(spec.breaker()), due);
            }
            entry.update(spec, due);
        }
    }

    /** One that throws must not keep the rest on their old values. */
    private static void tell(List<Runnable> listeners) {
        RuntimeException first = null;
        for (Runnable listener : listeners) {
            try {
                listener.run();
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private static <S> SharedPart<S> share(
            Map<String, SharedPart<S>> named, String annotation, String name, S declared, MethodId method) {
        SharedPart<S> part = named.get(name);
        if (part == null) {
            return new SharedPart<>(new SpecEntry<>(declared, declared), method);
        }
        if (!declared.equals(part.entry.declared())) {
            throw new IllegalArgumentException(part.first + " and " + method + " share the " + annotation + " named "
                    + Spelling.quote(name) + ", but declare it differently. Give both the same values, with @LimitedBy"
                    + " on both or neither, or give them different names.");
        }
        return part;
    }

    private static <S> void keep(Map<String, SharedPart<S>> named, String name, SharedPart<S> part) {
        if (!name.isEmpty()) {
            named.put(name, part);
        }
    }
}
