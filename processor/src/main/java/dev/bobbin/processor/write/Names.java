package dev.bobbin.processor.write;

import dev.bobbin.processor.model.Plan;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Hands out identifiers that differ in more than case, since some of them become file names. */
final class Names {
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    Names(Collection<String> reserved) {
        reserved.forEach(name -> taken.add(name.toLowerCase(Locale.ROOT)));
    }

    /** Identifiers for the members of the plan's class, which must hide neither it nor a type that it uses. */
    static Names inside(Plan plan) {
        Names names = new Names(plan.references().names());
        names.taken.add(plan.name().simpleName().toLowerCase(Locale.ROOT));
        return names;
    }

    /** Returns {@code stem + suffix}, with a number between them if that is taken. */
    String take(String stem, String suffix) {
        while (true) {
            int count = counts.merge(stem + suffix, 1, Integer::sum);
            String name = count == 1 ? stem + suffix : stem + count + suffix;
            if (taken.add(name.toLowerCase(Locale.ROOT))) {
                return name;
            }
        }
    }

    /** An identifier for each pool, such as {@code dbReadPool} for "db-read". A pool's name may be any text. */
    static Map<String, String> ofPools(List<String> pools) {
        Names names = new Names(List.of());
        Map<String, String> identifiers = new LinkedHashMap<>();
        for (String pool : pools) {
            StringBuilder stem = new StringBuilder();
            for (String word : pool.split("[^A-Za-z0-9]+", -1)) {
                stem.append(stem.isEmpty() ? word : capitalize(word));
            }
            boolean usable = !stem.isEmpty() && stem.length() <= 40 && Character.isLetter(stem.charAt(0));
            identifiers.put(pool, names.take(usable ? stem.toString() : "named", "Pool"));
        }
        return identifiers;
    }

    static String capitalize(String word) {
        return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
