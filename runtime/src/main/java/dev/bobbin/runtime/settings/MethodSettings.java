package dev.bobbin.runtime.settings;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodOverrides;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.settings.MethodSetting.Part;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every setting that has been given for a method. They are kept, and matched with methods afresh each time, because a
 * facade may be made at any time. The parser adds to a copy, which no longer changes once the registry has it.
 */
final class MethodSettings implements MethodOverrides {
    /** By the letters of the method's name, then by slot. Sorted, so that messages come in one order. */
    private final Map<String, Map<MethodSetting, MethodChange>> changes = new TreeMap<>();

    private final Map<String, PoolSpec> pools = new HashMap<>();
    private long rank;

    MethodSettings(@Nullable MethodSettings before) {
        if (before != null) {
            before.changes.forEach((method, slots) -> changes.put(method, new EnumMap<>(slots)));
            rank = before.rank;
        }
    }

    /** Makes what is added from now on win over all that came before. */
    void nextSource() {
        rank++;
    }

    /** Takes one entry, unless it is wrong whatever the method turns out to be. */
    void add(String method, MethodSetting setting, String value, String origin, Faults faults) {
        MethodChange change = new MethodChange(method, setting, value, rank, origin);
        if (faults.check(origin, change::alone)) {
            Map<MethodSetting, MethodChange> slots =
                    changes.computeIfAbsent(Spelling.normalize(method), absent -> new EnumMap<>(MethodSetting.class));
            faults.check(() -> slots.merge(setting.slot(), change, MethodChange::winner));
        }
    }

    /** Notes the pools, and finds the values that do not go together whatever the method turns out to be. */
    void finish(Collection<PoolSpec> specs, Faults faults) {
        specs.forEach(pool -> pools.put(pool.name(), pool));
        for (Map<MethodSetting, MethodChange> slots : changes.values()) {
            faults.check(() -> MethodChange.applyAll(MethodChange.ANY_METHOD, slots.values()));
        }
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    @Override
    public boolean mayName(MethodId method) {
        return names(method).map(Spelling::normalize).anyMatch(changes::containsKey);
    }

    @Override
    public List<MethodSpec> apply(List<MethodSpec> declared) {
        Faults faults = new Faults();
        Map<String, List<MethodSpec>> byName = byName(declared);
        // By what they change: a method, or a part that several methods share.
        Map<Object, List<MethodChange>> byOwner = new HashMap<>();
        for (MethodChange change : all()) {
            List<MethodSpec> named = named(change, byName);
            if (change.isReset() || faults.check(change.origin(), () -> checkFits(change, named))) {
                Part part = change.setting().part;
                named.stream()
                        .filter(part::isIn)
                        .forEach(method -> byOwner.computeIfAbsent(owner(method, part), absent -> new ArrayList<>())
                                .add(change));
            }
        }
        List<MethodSpec> specs = new ArrayList<>();
        for (MethodSpec method : declared) {
            List<MethodChange> own = Stream.of(Part.values())
                    .map(part -> owner(method, part))
                    .distinct()
                    .flatMap(owner -> byOwner.getOrDefault(owner, List.of()).stream())
                    .toList();
            faults.check(() -> specs.add(MethodChange.applyAll(method, own)));
        }
        faults.throwIfAny();
        return specs;
    }

    @Override
    public Map<String, String> unclaimed(List<MethodSpec> declared) {
        Map<String, List<MethodSpec>> byName = byName(declared);
        Set<String> known =
                declared.stream().flatMap(method -> names(method.id())).collect(Collectors.toSet());
        Map<String, String> warnings = new LinkedHashMap<>();
        for (MethodChange change : all()) {
            List<MethodSpec> named = named(change, byName);
            if (!change.isReset() && named.stream().noneMatch(change.setting().part::isIn)) {
                String why = named.isEmpty()
                        ? "no facade or schedule that has been made has a method " + Spelling.quote(change.method())
                                + "." + Spelling.didYouMean(change.method(), known)
                        : lacksPart(change, named.get(0));
                warnings.put(change.origin(), change.origin() + " has had no effect so far: " + why);
            }
        }
        return warnings;
    }

    private List<MethodChange> all() {
        return changes.values().stream()
                .flatMap(slots -> slots.values().stream())
                .toList();
    }

    private void checkFits(MethodChange change, List<MethodSpec> named) {
        Set<String> distinct = new TreeSet<>();
        named.forEach(method -> distinct.add(fullName(method.id())));
        if (distinct.size() > 1) {
            throw new IllegalArgumentException(
                    "it could mean any of " + String.join(", ", distinct) + ". Write one of these names in the key.");
        }
        Part part = change.setting().part;
        // An overload that has the part may be yet to register.
        if (!named.isEmpty() && named.stream().noneMatch(method -> part.isIn(method) || method.overloaded())) {
            throw new IllegalArgumentException(lacksPart(change, named.get(0)));
        }
        for (MethodSpec method : named) {
            PoolSpec pool = pools.get(method.pool());
            if (change.setting() == MethodSetting.PRIORITY && part.isIn(method) && pool != null) {
                MethodRules.priority(change.alone().priority(), pool.name(), pool.queueOrder());
            }
        }
    }

    private static String lacksPart(MethodChange change, MethodSpec method) {
        return method.id().displayName() + " has no " + change.setting().part.annotation
                + ", and a setting cannot add one. Annotate the method, or remove the setting.";
    }

    private static Object owner(MethodSpec method, Part part) {
        String shared = part.sharedName(method);
        return shared.isEmpty() ? method : part.prefix + shared;
    }

    /** Returns the methods that the key may mean: if it spells the names of some exactly, only those. */
    private static List<MethodSpec> named(MethodChange change, Map<String, List<MethodSpec>> byName) {
        String typed = change.method();
        List<MethodSpec> alike = byName.getOrDefault(Spelling.normalize(typed), List.of());
        List<MethodSpec> exact = alike.stream()
                .filter(method -> fullName(method.id()).equals(typed))
                .toList();
        if (exact.isEmpty()) {
            exact = alike.stream()
                    .filter(method -> names(method.id()).anyMatch(typed::equals))
                    .toList();
        }
        return exact.isEmpty() ? alike : exact;
    }

    private static Map<String, List<MethodSpec>> byName(List<MethodSpec> declared) {
        Map<String, List<MethodSpec>> byName = new HashMap<>();
        for (MethodSpec method : declared) {
            names(method.id())
                    .map(Spelling::normalize)
                    .distinct()
                    .forEach(name -> byName.computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(method));
        }
        return byName;
    }

    /** With the package, with only the enclosing types, and with neither. A key's {@code $} is read as a dot. */
    private static Stream<String> names(MethodId method) {
        String simple = method.type().substring(method.type().lastIndexOf('.') + 1);
        return Stream.of(fullName(method), method.displayName(), simple + "." + method.name())
                .map(name -> name.replace('$', '.'));
    }

    private static String fullName(MethodId method) {
        return method.type() + "." + method.name();
    }
}
