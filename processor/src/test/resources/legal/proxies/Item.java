package proxies;

public class Item {}
