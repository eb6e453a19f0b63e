package names;

import dev.bobbin.Async;
import dev.bobbin.Scheduled;

@Async
public class Clashes {
    public void target(int target, int Target, int target2, int targetRoute, int call, int io, int ioPool) {}
    public void create(int bobbin, int dev, int java, int Policy) {}
    public void bits(float Float, double Double, int java, int rest, Double boxed) {}
    public void io() {}
    public void Io() {}
    public int get(int result, int stack, int state) { return 0; }
    public int join() { return 0; }
    public void invoke() {}
    public void forget() {}
    public void $dollar$(int $L, Cash$Box box) {}
    public void größe(int 数量) {}
    public void render(RenderCall mine) {}
    public String shadows(Pool a, CompletableFuture b, Route c, Call d, Override e, Object f, Void g) { return null; }
    public java.lang.String real(java.lang.Object value) { return null; }

    @Async(pool = "db-read") public void dashed() {}
    @Async(pool = "db_read") public void underscored() {}
    @Async(pool = "class") public void keyword() {}
    @Async(pool = "1st") public void digit() {}
    @Async(pool = "$L \"quoted\" */ \\u000a \\") public void hostile() {}
    @Async(pool = "数据库") public void foreign() {}

    @Scheduled(fixedRate = "1s", pool = "$T */") void start() {}
    @Scheduled(fixedRate = "1s") void close() {}
}
