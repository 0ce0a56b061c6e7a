package io.ordertimeout.compatibility

import io.ordertimeout.spring.json.ValuesTest
import java.math.BigDecimal
import java.time.Instant
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test

/** Java's values on this Spring Boot's Jackson, and Kotlin's. Only the run on 3.5 has Jackson 2's Kotlin module. */
class KotlinValuesTest : ValuesTest() {
    data class Line(val sku: String)

    data class Cart(
        val lines: List<Line>,
        val total: BigDecimal,
        val isGift: Boolean,
        val note: String? = "none",
        val at: Instant = Instant.EPOCH,
    )

    data class AllDefaults(val count: Int = 1, var sku: String = "tea")

    data class Hidden(private val sku: String, val count: Int)

    @JvmInline
    value class Sku(val code: String)

    data class Inlined(val sku: Sku, val count: Int)

    @Test
    fun aDataClassComesBackEqual() {
        val cart = Cart(listOf(Line("tea")), BigDecimal("1.50"), isGift = true, note = null)

        for (value in listOf(Line("tea"), cart, AllDefaults(2, "teapot"))) {
            assertEquals(value, stored(value, value.javaClass))
        }
    }

    /** Which of the two depends on the Kotlin module. */
    @Test
    fun anyOtherComesBackEqualOrIsRefusedAtTheCall() {
        for (value in listOf(Hidden("tea", 2), Inlined(Sku("tea"), 2))) {
            try {
                assertEquals(value, stored(value, value.javaClass))
            } catch (refusal: IllegalArgumentException) {
                assertTrue(refusal.message!!.startsWith("metadata would not come back"), refusal.message)
            }
        }
    }
}
