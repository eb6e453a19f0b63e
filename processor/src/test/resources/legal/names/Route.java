package names;

public class Route {}
