package names;

public class String {}
