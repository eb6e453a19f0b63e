package dev.bobbin.runtime.method;

import java.util.List;
import java.util.Map;

/** The settings that have been given for methods, as the registry needs them. Immutable. */
public interface MethodOverrides {
    /** Returns false if no key could mean this method. */
    boolean mayName(MethodId method);

    /**
     * Returns the specs with the settings applied, in the same order. Methods that share a part get equal ones.
     *
     * @throws IllegalArgumentException if a setting does not fit the method that it names
     */
    List<MethodSpec> apply(List<MethodSpec> declared);

    /** Returns a warning for each setting that applies to none of these methods, by something that identifies it. */
    Map<String, String> unclaimed(List<MethodSpec> declared);
}
