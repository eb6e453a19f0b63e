package dev.bobbin.thumbnails;

import dev.bobbin.Scheduled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes thumbnails after a week. It leaves each user's latest, and any file that the service did not name. */
@Singleton
class Cleaner {
    private static final Logger log = LoggerFactory.getLogger(Cleaner.class);
    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final Pattern THUMBNAIL = Pattern.compile(Store.ID.pattern() + "\\.png");

    private final Path folder;

    @Inject
    Cleaner(Path folder) {
        this.folder = folder;
    }

    @Scheduled(fixedDelay = "1h")
    void deleteOld() throws IOException {
        Instant cutoff = Instant.now().minus(LIFETIME);
        int deleted = 0;
        for (Path user : list(folder, Store.USER)) {
            for (Path file : list(user, THUMBNAIL)) {
                if (Files.getLastModifiedTime(file).toInstant().isBefore(cutoff) && Files.deleteIfExists(file)) {
                    deleted++;
                }
            }
        }
        log.info("Old thumbnails deleted: {}", deleted);
    }

    private static List<Path> list(Path directory, Pattern names) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry ->
                            names.matcher(entry.getFileName().toString()).matches())
                    .toList();
        }
    }
}
