@file:JvmName("Main")

package app

import dev.bobbin.Async
import dev.bobbin.OrderedBy
import dev.bobbin.Scheduled
import dev.bobbin.runtime.Bobbin
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit

@JvmInline
value class OrderId(val value: Long)

class Orders {
    val swept = CountDownLatch(1)

    @Async(pool = "cpu")
    fun thread(): String = Thread.currentThread().name

    @Async
    fun greet(@OrderedBy name: String?, times: Int): CompletableFuture<List<String>> =
        CompletableFuture.completedFuture(List(times) { "hello $name" })

    @Async
    @JvmName("next")
    fun next(id: OrderId): Long = id.value + 1

    @Async
    internal fun count(): Int = 3

    @Scheduled(fixedRate = "1h")
    @JvmName("sweep")
    fun `sweep up`() = swept.countDown()

    // Functions that Java cannot call do no harm while they are not asynchronous.
    fun parse(id: OrderId): Result<Long> = Result.success(id.value)

    @Deprecated("Any other annotation is no concern of Bobbin's")
    suspend fun load(id: OrderId): Long = id.value
}

@Async
class Prices {
    var currency = "EUR"

    fun total(vararg cents: Int): Int = cents.sum()

    private fun hidden(id: OrderId) = id
}

fun main() {
    Bobbin.create().use { bobbin ->
        val target = Orders()
        val orders = OrdersAsync.create(target, bobbin)
        check(orders.thread().join().startsWith("bobbin-cpu-"))
        check(orders.greet(null, 1).join() == listOf("hello null"))
        check(orders.next(41).join() == 42L)
        check(orders.`count$kotlin`().join() == 3)
        check(PricesAsync.create(Prices(), bobbin).total(1, 2).join() == 3)
        OrdersSchedule.create(target, bobbin).start()
        check(target.swept.await(1, TimeUnit.MINUTES))
    }
}
