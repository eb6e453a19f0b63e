package dev.bobbin.thumbnails;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.inject.Inject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that computes, so it runs on {@code cpu}. */
class Scaler {
    private static final Logger log = LoggerFactory.getLogger(Scaler.class);
    private static final int LONGEST_SIDE = 128;

    /** A small file can describe an image that would fill the heap. */
    private static final long MOST_PIXELS = 25_000_000;

    private final StoreAsync store;

    @Inject
    Scaler(StoreAsync store) {
        this.store = store;
    }

    /**
     * Succeeds once the store has accepted the thumbnail. It is handed over while the user's key is still held, which
     * carries the order of the uploads from this pool to the next.
     */
    @Async(pool = "cpu", awaitable = true)
    void scale(@OrderedBy String user, String id, byte[] upload) throws BadRequest, IOException {
        BufferedImage thumbnail = shrink(decode(upload));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(thumbnail, "png", out);
        }
        log.info("Scaled to {}x{}", thumbnail.getWidth(), thumbnail.getHeight());
        store.save(user, id, png.toByteArray());
    }

    private static BufferedImage decode(byte[] upload) throws BadRequest {
        ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(upload));
        Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
        if (!readers.hasNext()) {
            throw new BadRequest(415, "Send a PNG, JPEG, GIF, BMP or TIFF image as the whole body, not as a form.");
        }
        ImageReader reader = readers.next();
        try (in) {
            reader.setInput(in, true, true);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MOST_PIXELS) {
                throw new BadRequest(413, "An image may have at most " + MOST_PIXELS + " pixels.");
            }
            return reader.read(0);
        } catch (IOException | RuntimeException e) {
            throw new BadRequest(400, "The image is damaged, or uses a feature that cannot be read.");
        } finally {
            reader.dispose();
        }
    }

    private static BufferedImage shrink(BufferedImage image) {
        double factor = Math.min(1, (double) LONGEST_SIDE / Math.max(image.getWidth(), image.getHeight()));
        int width = (int) Math.max(1, Math.round(image.getWidth() * factor));
        int height = (int) Math.max(1, Math.round(image.getHeight() * factor));
        BufferedImage thumbnail = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = thumbnail.createGraphics();
        graphics.drawImage(image.getScaledInstance(width, height, Image.SCALE_AREA_AVERAGING), 0, 0, null);
        graphics.dispose();
        return thumbnail;
    }
}
