package dev.bobbin.processor.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The types that a generated class refers to, and what follows from naming them.
 *
 * @param unresolved types and constants that do not exist, or not yet
 * @param hidden types that cannot be named from the source's package
 * @param warnings the lint categories that the copied signatures would set off
 * @param names the simple names in use, which generated nested classes must avoid
 */
public record ReferencedTypes(List<Use> unresolved, List<Use> hidden, SortedSet<String> warnings, Set<String> names) {
    /** A type or constant, and where the user's code refers to it. */
    public record Use(String name, Location location) {}

    /** An empty record, for a reader to fill. */
    public static ReferencedTypes none() {
        return new ReferencedTypes(new ArrayList<>(), new ArrayList<>(), new TreeSet<>(), new HashSet<>());
    }
}
