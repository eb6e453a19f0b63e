package proxies;

public sealed interface Kind extends Runnable permits PartlySealed {
    String label();
}
