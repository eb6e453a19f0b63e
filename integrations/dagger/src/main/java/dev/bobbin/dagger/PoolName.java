package dev.bobbin.dagger;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.inject.Qualifier;

/**
 * Says which {@code ThreadPool} is meant. Generated classes ask for their pools by this key, so a pool that nothing
 * defines is a missing binding at compile time.
 */
@Qualifier
@Retention(RetentionPolicy.RUNTIME)
public @interface PoolName {
    /** The pool's name. */
    String value();
}
