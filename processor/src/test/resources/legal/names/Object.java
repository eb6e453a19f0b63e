package names;

public class Object {}
