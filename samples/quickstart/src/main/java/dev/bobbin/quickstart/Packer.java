package dev.bobbin.quickstart;

import static dev.bobbin.Policy.BLOCK;

import dev.bobbin.Async;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.inject.Inject;

/** Work that computes, so it runs on {@code cpu}. Bobbin generates {@code PackerAsync} from it. */
class Packer {
    record Packed(String sha256, long size, long packedSize, List<String> threads) {}

    @Inject
    Packer() {}

    @Async(pool = "cpu", policy = BLOCK)
    Packed pack(Disk.Contents file) throws IOException, NoSuchAlgorithmException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(file.bytes());
        }
        String sha256 =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(file.bytes()));
        return new Packed(
                sha256,
                file.bytes().length,
                packed.size(),
                List.of(file.thread(), Thread.currentThread().getName()));
    }
}
