/** Measures durable calls on PostgreSQL, beside db-scheduler, JobRunr and DBOS. */
@NullMarked
package dev.bobbin.durablebench;

import org.jspecify.annotations.NullMarked;
