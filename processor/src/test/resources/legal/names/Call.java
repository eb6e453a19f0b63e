package names;

public class Call {}
