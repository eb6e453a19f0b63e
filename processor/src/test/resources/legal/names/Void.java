package names;

public class Void {}
