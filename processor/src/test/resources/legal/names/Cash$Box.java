package names;

public class Cash$Box {}
