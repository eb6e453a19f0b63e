package names;

public class Policy {}
