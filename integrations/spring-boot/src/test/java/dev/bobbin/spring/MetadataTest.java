package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds what an IDE completes to the settings that there are, which Bobbin lists when it rejects a key. */
class MetadataTest {
    private final Map<String, JsonNode> properties = new HashMap<>();

    @BeforeEach
    void read() throws IOException {
        String path = "META-INF/spring-configuration-metadata.json";
        for (URL file : Collections.list(getClass().getClassLoader().getResources(path))) {
            try (InputStream in = file.openStream()) {
                new JsonMapper()
                        .readTree(in)
                        .path("properties")
                        .forEach(one -> properties.put(one.get("name").asString(), one));
            }
        }
    }

    private static List<String> settingsListedFor(String wrongKey) {
        String message = assertThrows(
                        IllegalArgumentException.class,
                        () -> Bobbin.builder().settings(Map.of(wrongKey, "1")).build())
                .getMessage();
        return List.of(message.replaceFirst("(?s).*(?:settings are|one of) (.*)\\.$", "$1")
                .split(", "));
    }

    private List<String> under(String prefix) {
        return properties.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    private static List<String> keysOf(Class<? extends Record> type) {
        return Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .map(name -> name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT))
                .toList();
    }

    @Test
    void everySettingIsDescribed() {
        List<String> ofPools = settingsListedFor("bobbin.pool.io.xyzzy");

        assertThat(under("bobbin.pool.io.")).containsExactlyElementsIn(ofPools);
        assertThat(under("bobbin.pool.cpu.")).containsExactlyElementsIn(ofPools);
        assertThat(keysOf(PoolProperties.class)).containsExactlyElementsIn(ofPools);
        assertThat(under("bobbin.durable.")).containsExactlyElementsIn(keysOf(DurableProperties.class));
        assertThat(under("bobbin.")).containsAtLeastElementsIn(settingsListedFor("bobbin.xyzzy"));
        assertThat(properties.get("bobbin.method").get("description").asString())
                .contains(String.join(", ", settingsListedFor("bobbin.method.A.b.xyzzy")));
    }
}
