package dev.bobbin.durable;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.inject.Qualifier;

/** Marks the {@code Path} of the SQLite file that {@link DurableModule} is to use. */
@Qualifier
@Retention(RetentionPolicy.RUNTIME)
public @interface DurableFile {}
