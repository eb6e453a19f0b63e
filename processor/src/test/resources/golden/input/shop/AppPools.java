package shop;

import dev.bobbin.Policy;
import dev.bobbin.Pool;
import dev.bobbin.QueueOrder;

@Pool(name = "db-read", maxThreads = 8, queueOrder = QueueOrder.PRIORITY, policy = Policy.BLOCK, blockTimeout = "2s")
@Pool(name = "cpu", queueCapacity = 500)
public interface AppPools {}
