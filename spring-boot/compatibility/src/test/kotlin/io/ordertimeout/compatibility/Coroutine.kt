package io.ordertimeout.compatibility

import io.ordertimeout.spring.OnTimer

/** For RefusedHandlersTest. */
class Coroutine {
    @OnTimer("archive")
    suspend fun archive(key: String) = Unit
}
