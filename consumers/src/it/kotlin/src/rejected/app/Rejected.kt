package app

import dev.bobbin.Async
import dev.bobbin.Scheduled

@JvmInline
value class Id(val value: Long)

class Suspending {
    @Async
    suspend fun load(id: Long): String = "$id"

    @Scheduled(fixedRate = "1h")
    suspend fun refresh() {}
}

class Mangled {
    @Async
    fun take(id: Long) {}

    @Async
    fun take(id: Id) {}

    @Scheduled(fixedRate = "1h")
    fun attempt(): Result<Int> = Result.success(1)

    @Async
    fun give(): Id = Id(1)
}

class Unnamable {
    @Scheduled(fixedRate = "1h")
    fun `nightly job`() {}

    @Async
    fun native() {}

    @Async
    @JvmSynthetic
    fun synthetic() {}

    @Async
    inline fun <reified T> inlined(): String = T::class.java.name
}

@Async
class Covered {
    fun plain() {}

    fun find(id: Id) {}
}

@Scheduled(fixedRate = "1h")
fun `top level`() {}
