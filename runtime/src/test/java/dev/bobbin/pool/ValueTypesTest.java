package dev.bobbin.pool;

import static com.google.common.truth.Truth.assertThat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These types do by hand what a record does, so a new field could be left out of something. */
class ValueTypesTest {
    private static final Map<Class<?>, List<?>> TWO_VALUES = Map.of(
            int.class, List.of(1, 2),
            long.class, List.of(1L, 2L),
            boolean.class, List.of(false, true),
            String.class, List.of("a", "b"),
            List.class, List.of(List.of(), List.of("a")),
            Throwable.class, List.of(new Exception("a"), new Exception("b")),
            BreakerEvent.State.class, List.of(BreakerEvent.State.OPEN, BreakerEvent.State.CLOSED),
            Alarm.Kind.class, List.of(Alarm.Kind.QUEUE, Alarm.Kind.STALL));

    @ParameterizedTest
    @ValueSource(
            classes = {
                PoolStats.class,
                TaskEvent.class,
                Alarm.class,
                Failure.class,
                MethodStats.class,
                RetryEvent.class,
                LimitEvent.class,
                BreakerEvent.class
            })
    void everyFieldHasAnAccessorAndCountsInEqualityAndText(Class<?> type) throws Exception {
        Constructor<?> whole = Arrays.stream(type.getConstructors())
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow();
        Object plain = make(whole, -1);
        assertThat(plain).isEqualTo(make(whole, -1));
        assertThat(plain.hashCode()).isEqualTo(make(whole, -1).hashCode());

        Field[] fields = type.getDeclaredFields();
        for (int i = 0; i < fields.length; i++) {
            Object changed = make(whole, i);

            assertThat(type.getMethod(fields[i].getName()).invoke(changed))
                    .isEqualTo(TWO_VALUES.get(fields[i].getType()).get(1));
            assertThat(changed).isNotEqualTo(plain);
            assertThat(changed.toString()).isNotEqualTo(plain.toString());
        }
    }

    private static Object make(Constructor<?> constructor, int changed) throws Exception {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        Arrays.setAll(arguments, i -> TWO_VALUES.get(types[i]).get(i == changed ? 1 : 0));
        return constructor.newInstance(arguments);
    }
}
