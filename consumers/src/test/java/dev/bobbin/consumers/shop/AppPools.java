package dev.bobbin.consumers.shop;

import dev.bobbin.Policy;
import dev.bobbin.Pool;

@Pool(name = "db", maxThreads = 8, queueCapacity = 500, policy = Policy.BLOCK)
@Pool(name = "io", maxThreads = 200)
interface AppPools {}
