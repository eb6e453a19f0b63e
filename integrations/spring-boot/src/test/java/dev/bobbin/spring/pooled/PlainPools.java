package dev.bobbin.spring.pooled;

import dev.bobbin.Pool;

@Pool(name = "plain")
final class PlainPools {}
