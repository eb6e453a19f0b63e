package names;

public class CompletableFuture {}
