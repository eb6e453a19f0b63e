package names;

public class Throwable {}
