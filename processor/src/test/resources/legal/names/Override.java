package names;

public class Override {}
