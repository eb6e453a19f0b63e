package types;

import dev.bobbin.Async;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.NullMarked;

@Async
@NullMarked
public interface Annotated<T extends @Nullable Object> {
    @interface CheckForNull {}

    @Nullable String result(@Nullable String parameter);
    CompletionStage<@Nullable String> stage();
    void arguments(List<@Nullable T> list, Map.@Nullable Entry<String, ? extends @Nullable Number> entry);
    void arrays(@Nullable String[] elements, String @Nullable [] array, @Nullable Object... rest);
    void qualified(java.util.@Nullable Date one, java.sql.@Nullable Date other);
    void declared(@CheckForNull String value);
    @Nullable T inherited(@Nullable T value);

    interface Sub extends Annotated<@Nullable Integer> {}
}
