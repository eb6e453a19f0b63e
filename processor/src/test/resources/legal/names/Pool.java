package names;

public class Pool {}
