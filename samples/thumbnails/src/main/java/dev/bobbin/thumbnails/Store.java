package dev.bobbin.thumbnails;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that waits, so it runs on {@code io}. Keeps {@code USER/ID.png}, and a copy of the last as {@code latest.png}. */
class Store {
    static final Pattern USER = Pattern.compile("[a-z0-9_-]{1,64}");
    static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private static final Logger log = LoggerFactory.getLogger(Store.class);
    private static final String LATEST = "latest";

    private final Path folder;

    @Inject
    Store(Path folder) {
        this.folder = folder;
    }

    /** One user's saves run one at a time, so they can share a draft file, and the last upload is the last to land. */
    @Async(pool = "io")
    void save(@OrderedBy String user, String id, byte[] png) throws IOException {
        Path draft = Files.createDirectories(folder.resolve(user)).resolve("draft");
        Files.move(Files.write(draft, png), fileOf(user, id), ATOMIC_MOVE);
        Files.move(Files.write(draft, png), fileOf(user, LATEST), ATOMIC_MOVE);
        log.info("Stored for {}", user);
    }

    byte[] read(String user, String id) throws IOException {
        if (!id.equals(LATEST) && !ID.matcher(id).matches()) {
            throw new NoSuchFileException(id);
        }
        return Files.readAllBytes(fileOf(user, id));
    }

    private Path fileOf(String user, String id) {
        return folder.resolve(user).resolve(id + ".png");
    }
}
