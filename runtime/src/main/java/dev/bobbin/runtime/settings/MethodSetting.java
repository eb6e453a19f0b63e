package dev.bobbin.runtime.settings;

import static dev.bobbin.runtime.settings.ValueParser.count;
import static dev.bobbin.runtime.settings.ValueParser.decimal;
import static dev.bobbin.runtime.settings.ValueParser.flag;
import static dev.bobbin.runtime.settings.ValueParser.fraction;
import static dev.bobbin.runtime.settings.ValueParser.integer;
import static dev.bobbin.runtime.settings.ValueParser.limit;
import static dev.bobbin.runtime.settings.ValueParser.oneOf;
import static dev.bobbin.runtime.settings.ValueParser.rateOrNone;
import static dev.bobbin.runtime.settings.ValueParser.timeoutOrNone;
import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Rates;
import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.RetrySpec;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain members of a method's annotations, in the order in which one source's are applied. */
enum MethodSetting implements SettingName {
    TIMEOUT(Part.ANY),
    POLICY(Part.ASYNC),
    PRIORITY(Part.ASYNC),
    RETRY_ATTEMPTS(Part.RETRY, "max-attempts", "retry.max-attempts", "retries"),
    RETRY_DELAY(Part.RETRY, "retry.wait-duration", "retry.backoff"),
    RETRY_MULTIPLIER(Part.RETRY),
    RETRY_MAX_DELAY(Part.RETRY),
    RETRY_JITTER(Part.RETRY),
    RETRY_ATTEMPT_TIMEOUT(Part.RETRY, "retry.timeout"),
    LIMIT_CONCURRENT(Part.LIMIT, "concurrency"),
    LIMIT_RATE(Part.LIMIT, "rate", "rate-limit"),
    LIMIT_BURST(Part.LIMIT),
    LIMIT_QUEUED(Part.LIMIT),
    CIRCUIT_BREAKER_FAILURE_RATE(Part.CIRCUIT_BREAKER),
    CIRCUIT_BREAKER_WINDOW(Part.CIRCUIT_BREAKER, "circuit-breaker.sliding-window-size"),
    CIRCUIT_BREAKER_OPEN_FOR(Part.CIRCUIT_BREAKER, "circuit-breaker.timeout"),
    BATCHED_MAX_SIZE(Part.BATCHED, "batch-size"),
    BATCHED_MAX_DELAY(Part.BATCHED),
    CRON(Part.SCHEDULED, "schedule"),
    FIXED_RATE(Part.SCHEDULED, "interval", "period"),
    FIXED_DELAY(Part.SCHEDULED),
    ZONE(Part.SCHEDULED, "time-zone"),
    INITIAL_DELAY(Part.SCHEDULED),
    ENABLED(Part.SCHEDULED);

    /** What a method must have for a setting to mean anything. */
    enum Part {
        ANY("", ""),
        ASYNC("@Async", ""),
        RETRY("@Retry", "retry."),
        LIMIT("@Limit", "limit."),
        CIRCUIT_BREAKER("@CircuitBreaker", "circuit-breaker."),
        BATCHED("@Batched", "batched."),
        SCHEDULED("@Scheduled", "");

        final String annotation;
        final String prefix;

        Part(String annotation, String prefix) {
            this.annotation = annotation;
            this.prefix = prefix;
        }

        boolean isIn(MethodSpec method) {
            return switch (this) {
                case ANY -> true;
                case ASYNC -> method.job() == null;
                case RETRY -> method.retry() != null;
                case LIMIT -> method.limit() != null;
                case CIRCUIT_BREAKER -> method.breaker() != null;
                case BATCHED -> method.batch() != null;
                case SCHEDULED -> method.job() != null;
            };
        }

        /** Returns the name by which the method shares this part with others, or nothing. */
        String sharedName(MethodSpec method) {
            if (this == LIMIT && method.limit() != null) {
                return method.limit().name();
            }
            return this == CIRCUIT_BREAKER && method.breaker() != null
                    ? method.breaker().name()
                    : "";
        }
    }

    final Part part;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> otherNames;

    MethodSetting(Part part, String... otherNames) {
        this.part = part;
        this.otherNames = List.of(otherNames);
    }

    @Override
    public String key() {
        return part.prefix + SettingName.super.key().substring(part.prefix.length());
    }

    @Override
    public List<String> otherNames() {
        return otherNames;
    }

    /** Settings with the same slot replace each other: a job has one kind of timing. */
    MethodSetting slot() {
        return this == FIXED_RATE || this == FIXED_DELAY ? CRON : this;
    }

    /** Returns the spec, which has this setting's part, with the setting read from the text. */
    MethodSpec set(MethodSpec spec, String text) {
        return switch (this) {
            case TIMEOUT -> spec.withTimeout(timeoutOrNone(text));
            case POLICY -> spec.withPolicy(oneOf(EnumSet.allOf(Policy.class), text));
            case PRIORITY -> spec.withPriority(integer(text));
            case RETRY_ATTEMPTS -> spec.withRetry(retryOf(spec).withAttempts(limit(text)));
            case RETRY_DELAY -> spec.withRetry(retryOf(spec).withDelay(Durations.parse(text)));
            case RETRY_MULTIPLIER -> spec.withRetry(retryOf(spec).withMultiplier(decimal(text)));
            case RETRY_MAX_DELAY -> spec.withRetry(retryOf(spec).withMaxDelay(Durations.parse(text)));
            case RETRY_JITTER -> spec.withRetry(retryOf(spec).withJitter(fraction(ValueParser.zeroIfOff(text))));
            case RETRY_ATTEMPT_TIMEOUT -> spec.withRetry(retryOf(spec).withAttemptTimeout(timeoutOrNone(text)));
            case LIMIT_CONCURRENT -> spec.withLimit(limitOf(spec).withConcurrent(limit(text)));
            case LIMIT_RATE -> spec.withLimit(limitOf(spec).withRate(rateOrNone(text)));
            case LIMIT_BURST -> spec.withLimit(limitOf(spec).withBurst(count(text)));
            case LIMIT_QUEUED -> spec.withLimit(limitOf(spec).withQueued(limit(text)));
            case CIRCUIT_BREAKER_FAILURE_RATE ->
                spec.withBreaker(breakerOf(spec).withFailureRate(fraction(text)));
            case CIRCUIT_BREAKER_WINDOW -> spec.withBreaker(breakerOf(spec).withWindow(count(text)));
            case CIRCUIT_BREAKER_OPEN_FOR -> spec.withBreaker(breakerOf(spec).withOpenFor(Durations.parse(text)));
            case BATCHED_MAX_SIZE -> spec.withBatch(batchOf(spec).withMaxSize(count(text)));
            case BATCHED_MAX_DELAY -> spec.withBatch(batchOf(spec).withMaxDelay(Durations.parse(text)));
            case CRON -> retimed(spec, JobSpec.cron(text));
            case FIXED_RATE -> retimed(spec, JobSpec.fixedRate(Durations.parse(text)));
            case FIXED_DELAY -> retimed(spec, JobSpec.fixedDelay(Durations.parse(text)));
            case ZONE -> spec.withJob(jobOf(spec).withZone(text));
            case INITIAL_DELAY -> spec.withJob(jobOf(spec).withInitialDelay(Durations.parse(text)));
            case ENABLED -> spec.withJob(jobOf(spec).withEnabled(flag(text)));
        };
    }

    /** Returns the value in force in a spec that has this setting's part, or null if it is not set. */
    @Nullable
    Object get(MethodSpec spec) {
        return switch (this) {
            case TIMEOUT -> durationOrNone(spec.timeoutNanos());
            case POLICY -> spec.policy();
            case PRIORITY -> spec.priority();
            case RETRY_ATTEMPTS -> retryOf(spec).attempts();
            case RETRY_DELAY -> Duration.ofNanos(retryOf(spec).delayNanos());
            case RETRY_MULTIPLIER -> retryOf(spec).multiplier();
            case RETRY_MAX_DELAY -> Duration.ofNanos(retryOf(spec).maxDelayNanos());
            case RETRY_JITTER -> retryOf(spec).jitter();
            case RETRY_ATTEMPT_TIMEOUT -> durationOrNone(retryOf(spec).attemptTimeoutNanos());
            case LIMIT_CONCURRENT -> limitOf(spec).concurrent();
            case LIMIT_RATE -> rateText(limitOf(spec).intervalNanos());
            case LIMIT_BURST -> limitOf(spec).burst();
            case LIMIT_QUEUED -> limitOf(spec).queued();
            case CIRCUIT_BREAKER_FAILURE_RATE -> breakerOf(spec).failureRate();
            case CIRCUIT_BREAKER_WINDOW -> breakerOf(spec).window();
            case CIRCUIT_BREAKER_OPEN_FOR -> Duration.ofNanos(breakerOf(spec).openForNanos());
            case BATCHED_MAX_SIZE -> batchOf(spec).maxSize();
            case BATCHED_MAX_DELAY -> Duration.ofNanos(batchOf(spec).maxDelayNanos());
            case CRON -> jobOf(spec).timing() instanceof JobSpec.OnCron timing ? timing.cron() : null;
            case FIXED_RATE ->
                jobOf(spec).timing() instanceof JobSpec.FixedRate timing
                        ? Duration.ofNanos(timing.periodNanos())
                        : null;
            case FIXED_DELAY ->
                jobOf(spec).timing() instanceof JobSpec.FixedDelay timing
                        ? Duration.ofNanos(timing.delayNanos())
                        : null;
            case ZONE -> jobOf(spec).zone();
            case INITIAL_DELAY -> Duration.ofNanos(jobOf(spec).initialDelayNanos());
            case ENABLED -> jobOf(spec).enabled();
        };
    }

    private static Object durationOrNone(long nanos) {
        return nanos == 0 ? "off" : Duration.ofNanos(nanos);
    }

    /** Returns the plainest text that gives this interval. */
    private static String rateText(long intervalNanos) {
        if (intervalNanos == 0) {
            return "unbounded";
        }
        for (String unit : List.of("s", "m", "h")) {
            long count = Math.round((double) Durations.parse("1" + unit).toNanos() / intervalNanos);
            if (count > 0 && Rates.intervalNanos(count + "/" + unit) == intervalNanos) {
                return count + "/" + unit;
            }
        }
        return "1/" + Durations.format(Duration.ofNanos(intervalNanos));
    }

    private static MethodSpec retimed(MethodSpec spec, JobSpec like) {
        return spec.withJob(jobOf(spec).withTiming(like.timing()));
    }

    private static RetrySpec retryOf(MethodSpec spec) {
        return requireNonNull(spec.retry());
    }

    private static LimitSpec limitOf(MethodSpec spec) {
        return requireNonNull(spec.limit());
    }

    private static BreakerSpec breakerOf(MethodSpec spec) {
        return requireNonNull(spec.breaker());
    }

    private static BatchSpec batchOf(MethodSpec spec) {
        return requireNonNull(spec.batch());
    }

    private static JobSpec jobOf(MethodSpec spec) {
        return requireNonNull(spec.job());
    }
}
