package app;

/** Has lost its async method, so its old facade would no longer compile. */
class Retired {}
