package names;

public class RenderCall {}
