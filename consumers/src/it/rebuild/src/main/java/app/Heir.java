package app;

/** Not edited, yet its facade must follow its parent. */
class Heir extends Service {}
