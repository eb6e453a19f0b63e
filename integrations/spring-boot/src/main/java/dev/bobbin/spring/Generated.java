package dev.bobbin.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * A class that the processor has generated, as its entry under {@code BOBBIN-INF} describes it.
 *
 * @param source the user's type
 * @param pools those that its methods name
 */
record Generated(Kind kind, Class<?> source, Class<?> type, List<String> pools, boolean durable) {
    enum Kind {
        FACADE,
        PROXY,
        SCHEDULE,
        POOLS
    }

    /** Reads all the entries on a class path, in the order of their names. */
    static List<Generated> findAll(@Nullable ClassLoader loader) {
        try {
            Map<String, Resource> entries = new TreeMap<>();
            for (Resource entry :
                    new PathMatchingResourcePatternResolver(loader).getResources("classpath*:BOBBIN-INF/*")) {
                entries.putIfAbsent(requireNonNull(entry.getFilename()), entry);
            }
            List<Generated> all = new ArrayList<>();
            for (Map.Entry<String, Resource> entry : entries.entrySet()) {
                read(
                                entry.getKey(),
                                entry.getValue()
                                        .getContentAsString(UTF_8)
                                        .lines()
                                        .toList(),
                                loader)
                        .forEach(all::add);
            }
            return all;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Generated> read(String name, List<String> lines, @Nullable ClassLoader loader) {
        String source = StringUtils.uriDecode(StringUtils.stripFilenameExtension(name), UTF_8);
        // An entry outlives its classes in a build that is not clean, and a library's may need what is not here.
        if (lines.isEmpty() || !ClassUtils.isPresent(source, loader) || !ClassUtils.isPresent(lines.get(0), loader)) {
            return Stream.empty();
        }
        return Stream.of(Kind.values())
                .filter(kind -> name.endsWith("." + kind.name().toLowerCase(Locale.ROOT)))
                .map(kind -> new Generated(
                        kind,
                        ClassUtils.resolveClassName(source, loader),
                        ClassUtils.resolveClassName(lines.get(0), loader),
                        lines.stream()
                                .filter(line -> line.startsWith("pool "))
                                .map(line -> line.substring("pool ".length()))
                                .toList(),
                        lines.contains("durable")));
    }

    /** Of the entries of one kind, the one for this class or its nearest supertype, which covers all that is inherited. */
    static @Nullable Generated nearest(List<Generated> all, Kind kind, Class<?> type) {
        Generated nearest = null;
        for (Generated one : all) {
            if (one.kind == kind
                    && one.source.isAssignableFrom(type)
                    && (nearest == null || nearest.source.isAssignableFrom(one.source))) {
                nearest = one;
            }
        }
        return nearest;
    }

    /** Calls the static {@code create} of a facade, a proxy or a schedule. */
    Object create(Object target, Bobbin bobbin) {
        checkPools(bobbin);
        if (!source.isInstance(target)) {
            throw new IllegalStateException(type.getSimpleName() + " needs a " + source.getName() + ", but Spring has"
                    + " hidden that bean behind a proxy of its interfaces. Remove final from the class.");
        }
        try {
            return requireNonNull(call(null, "create", new Class<?>[] {source, Bobbin.class}, target, bobbin));
        } catch (IllegalStateException e) {
            if (!durable) {
                throw e;
            }
            throw new IllegalStateException(
                    e.getMessage() + " In Spring Boot, add bobbin-durable, and either a"
                            + " DataSource or the setting bobbin.durable.file.",
                    e);
        }
    }

    /** Starts a schedule of this class. */
    void start(Object schedule) {
        call(schedule, "start", new Class<?>[0]);
    }

    void checkPools(Bobbin bobbin) {
        try {
            pools.forEach(bobbin::pool);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    source.getName() + " names a pool that is not defined. " + e.getMessage(), e);
        }
    }

    private @Nullable Object call(@Nullable Object on, String name, Class<?>[] parameters, Object... arguments) {
        Method method = requireNonNull(ReflectionUtils.findMethod(type, name, parameters));
        ReflectionUtils.makeAccessible(method);
        return ReflectionUtils.invokeMethod(method, on, arguments);
    }
}
