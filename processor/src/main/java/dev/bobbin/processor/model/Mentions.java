package dev.bobbin.processor.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a generated class has to mention, and what follows from that.
 *
 * @param unresolved types and constants that do not exist, or not yet
 * @param hidden types that cannot be named from the source's package
 * @param warnings the lint categories that the copied signatures would set off
 * @param names the simple names in use, which generated nested classes must avoid
 */
public record Mentions(List<Use> unresolved, List<Use> hidden, SortedSet<String> warnings, Set<String> names) {
    /** Something that is named, and where. */
    public record Use(String name, Site site) {}

    /** An empty record, for a reader to fill. */
    public static Mentions none() {
        return new Mentions(new ArrayList<>(), new ArrayList<>(), new TreeSet<>(), new HashSet<>());
    }
}
