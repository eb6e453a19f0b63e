package dev.bobbin.spring;

import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;

/**
 * Translates {@code spring.task.*} and {@code spring.threads.virtual.enabled} into Bobbin's settings, which win over
 * them. Whatever is set and has no effect gets a notice that names its replacement.
 */
final class TaskProperties {
    /** The pool of Spring's {@code @Scheduled}, if there is one of this name. */
    static final String SCHEDULING_POOL = "scheduling";

    private static final String EXECUTION = "spring.task.execution.";
    private static final String SCHEDULING = "spring.task.scheduling.";
    private static final String IO = "bobbin.pool.io.";
    private static final String JOBS = "bobbin.pool." + SCHEDULING_POOL + ".";
    private static final String DRAIN = "bobbin.drain-timeout";
    private static final int SPRING_CORE_SIZE = 8;

    private final Environment environment;
    private final Binder binder;

    /** The values of the {@code bobbin.*} settings, by the letters of their keys. */
    private final Map<String, String> given = new HashMap<>();

    private final Map<String, String> settings;
    private final Map<String, String> threadNames = new HashMap<>();
    private final List<String> notices = new ArrayList<>();
    private final Set<ConfigurationPropertyName> read = new HashSet<>();
    private final boolean virtual;
    private boolean executorIsSized;

    /**
     * @param own the {@code bobbin.*} settings
     * @param executor whether Bobbin stands in for Boot's executor, whose properties are otherwise none of its business
     * @param scheduler likewise
     */
    TaskProperties(Environment environment, Map<String, String> own, boolean executor, boolean scheduler) {
        this.environment = environment;
        this.binder = Binder.get(environment);
        own.forEach((key, value) -> given.put(Spelling.normalize(key), value));
        this.settings = new HashMap<>(own);
        this.virtual = virtualThreads();
        if (executor) {
            execution();
        }
        if (scheduler) {
            scheduling();
        }
        drain(Stream.of(executor ? EXECUTION : "", scheduler ? SCHEDULING : "")
                .filter(prefix -> !prefix.isEmpty())
                .toList());
        if (executor) {
            noticeUnread(EXECUTION, IO);
        }
        if (scheduler) {
            noticeUnread(SCHEDULING, JOBS);
        }
    }

    /** Bobbin's own settings, with the translated ones. */
    Map<String, String> settings() {
        return settings;
    }

    /** The prefix of the threads' names, by pool. */
    Map<String, String> threadNames() {
        return threadNames;
    }

    List<String> notices() {
        return notices;
    }

    private boolean virtualThreads() {
        String key = "spring.threads.virtual.enabled";
        if (!Boolean.TRUE.equals(get(key, Boolean.class))) {
            return false;
        }
        if (Runtime.version().feature() < 21) {
            notices.add(key + " has no effect before Java 21.");
            return false;
        }
        return translate(key, IO + "workload", "virtual");
    }

    private void execution() {
        get(EXECUTION + "mode", String.class);
        get(EXECUTION + "propagate-context", String.class);
        threadNames(EXECUTION, Pools.DEFAULT);
        if (Boolean.FALSE.equals(get(EXECUTION + "pool.shutdown.accept-tasks-after-context-close", Boolean.class))) {
            notices.add(EXECUTION + "pool.shutdown.accept-tasks-after-context-close has no effect: Bobbin accepts tasks"
                    + " until the web server has stopped and the backlog has run. " + DRAIN + " limits that.");
        }
        if (virtual) {
            Integer limit = get(EXECUTION + "simple.concurrency-limit", Integer.class);
            if (limit != null && limit > 0) {
                translate(EXECUTION + "simple.concurrency-limit", IO + "max-threads", limit);
                String rejects = EXECUTION + "simple.reject-tasks-when-limit-reached";
                if (Boolean.TRUE.equals(get(rejects, Boolean.class))) {
                    translate(rejects, IO + "queue-capacity", 0);
                    translate(rejects, IO + "policy", "abort");
                }
            }
            return;
        }
        sizes();
        Duration keepAlive = get(EXECUTION + "pool.keep-alive", Duration.class);
        translate(
                EXECUTION + "pool.keep-alive",
                IO + "keep-alive",
                keepAlive == null ? null : Durations.format(keepAlive));
        String timeOut = EXECUTION + "pool.allow-core-thread-timeout";
        translate(timeOut, IO + "core-threads-time-out", get(timeOut, Boolean.class));
    }

    /** Spring's pool grows past its core only when its queue is full, so the core is what limits concurrency. */
    private void sizes() {
        if (Stream.of("core-threads", "max-threads", "wait-ratio", "workload", "queue-capacity", "growth")
                .anyMatch(size -> isGiven(IO + size))) {
            return; // Half of each would make no sense. Unread, Spring's get their notice.
        }
        Integer core = get(EXECUTION + "pool.core-size", Integer.class);
        Integer max = get(EXECUTION + "pool.max-size", Integer.class);
        Integer queue = get(EXECUTION + "pool.queue-capacity", Integer.class);
        if (core == null && max == null && queue == null) {
            return;
        }
        executorIsSized = true;
        int threads = core != null ? core : Math.min(SPRING_CORE_SIZE, max != null ? max : SPRING_CORE_SIZE);
        boolean unbounded = queue != null && queue == Integer.MAX_VALUE;
        settings.put(IO + "core-threads", Integer.toString(threads));
        settings.put(IO + "growth", "queue-first");
        if (unbounded || (max == null && queue == null)) {
            settings.put(IO + "max-threads", Integer.toString(Math.max(threads, 1)));
        } else {
            settings.put(IO + "max-threads", max == null ? "unbounded" : max.toString());
        }
        if (queue != null) {
            settings.put(IO + "queue-capacity", Integer.toString(Math.max(queue, 0)));
        }
        // Who has bounded Spring's queue counts on a rejection.
        if (queue != null && !unbounded && !isGiven(IO + "policy")) {
            settings.put(IO + "policy", "abort");
        }
    }

    private void scheduling() {
        String key = SCHEDULING + (virtual ? "simple.concurrency-limit" : "pool.size");
        Integer size = get(key, Integer.class);
        threadNames(SCHEDULING, SCHEDULING_POOL);
        boolean sized = size != null && size > 0;
        // Sizes that were chosen for Spring's executor left no room for jobs, which may be waiting for its tasks.
        if ((sized || executorIsSized || threadNames.containsKey(SCHEDULING_POOL)) && !isGiven(JOBS + "workload")) {
            settings.put(JOBS + "workload", virtual ? "virtual" : "io");
        }
        translate(key, JOBS + "max-threads", sized ? size : null);
    }

    private void threadNames(String prefix, String pool) {
        String name = get(prefix + "thread-name-prefix", String.class);
        if (name == null) {
            return;
        }
        // Bobbin puts a hyphen of its own before the number.
        String stem = name.replaceFirst("-$", "");
        // The factory that names them makes platform threads, whatever the workload.
        String workload = given.getOrDefault(Spelling.normalize("bobbin.pool." + pool + ".workload"), "");
        if (virtual || Spelling.normalize(workload).contains("virtual") || stem.isBlank()) {
            notices.add(prefix + "thread-name-prefix has no effect: the threads are named after their pool.");
        } else {
            threadNames.put(pool, stem);
        }
    }

    /** One drain serves both, so it takes the longer period. */
    private void drain(List<String> prefixes) {
        Duration longest = null;
        String from = "";
        for (String prefix : prefixes) {
            if (Boolean.FALSE.equals(get(prefix + "shutdown.await-termination", Boolean.class))) {
                notices.add(prefix + "shutdown.await-termination has no effect: Bobbin always drains. To stop at once,"
                        + " set " + DRAIN + "=0.");
            }
            Duration period = get(prefix + "shutdown.await-termination-period", Duration.class);
            if (period != null && (longest == null || period.compareTo(longest) > 0)) {
                longest = period;
                from = prefix + "shutdown.await-termination-period";
            }
        }
        translate(from, DRAIN, longest == null ? null : Durations.format(longest));
    }

    private void noticeUnread(String prefix, String replacement) {
        ConfigurationPropertyName parent = ConfigurationPropertyName.of(prefix.substring(0, prefix.length() - 1));
        Set<ConfigurationPropertyName> unread = new TreeSet<>();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names) {
                names.stream().filter(parent::isAncestorOf).forEach(unread::add);
            }
        }
        // A variable's underscores may have split one word of a name that was read.
        Set<String> known =
                read.stream().map(name -> Spelling.normalize(name.toString())).collect(Collectors.toSet());
        for (ConfigurationPropertyName name : unread) {
            if (!known.contains(Spelling.normalize(name.toString()))) {
                notices.add(name + " has no effect on Bobbin's pool. "
                        + (name.toString().contains("close")
                                ? DRAIN + " replaces it."
                                : replacement + "* replaces it."));
            }
        }
    }

    /** Returns whether the value is now in force. */
    private boolean translate(String from, String to, @Nullable Object value) {
        if (value == null) {
            return false;
        }
        if (isGiven(to)) {
            notices.add(from + " has no effect on Bobbin's pool, because " + to + " is set.");
            return false;
        }
        settings.put(to, value.toString());
        return true;
    }

    private boolean isGiven(String key) {
        return given.containsKey(Spelling.normalize(key));
    }

    private <T> @Nullable T get(String key, Class<T> type) {
        read.add(ConfigurationPropertyName.of(key));
        return binder.bind(key, type).orElse(null);
    }
}
