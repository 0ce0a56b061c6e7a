package io.ordertimeout.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.example.shop.ShopController.PaymentRequest;
import io.ordertimeout.example.shop.ShopController.Purchase;
import io.ordertimeout.example.shop.ShopController.SignUp;
import io.ordertimeout.spring.AutoConfigureTestTime;
import io.ordertimeout.spring.TestTime;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;

@SpringBootTest(properties = "order-timeout.default-timeout=15m")
@AutoConfigureTestTime
class ShopTest {
    private static final String TEAPOT = "Teapot";

    private final ShopController page;
    private final ShopMapper shop;
    private final TestTime time;

    @Autowired
    ShopTest(ShopController page, ShopMapper shop, TestTime time) {
        this.page = page;
        this.shop = shop;
        this.time = time;
    }

    @BeforeEach
    void oneTeapotIsLeft(@Autowired JdbcTemplate sql) {
        sql.update("UPDATE products SET stock = 1, on_sale = TRUE WHERE name = ?", TEAPOT);
    }

    @Test
    void anUnpaidOrderHoldsItsStockUntilTheDeadline() {
        String id = buy();

        time.advance(Duration.ofMinutes(14));
        assertThatThrownBy(this::buy).hasMessageContaining("Sold out");

        time.advance(Duration.ofMinutes(1));
        assertThat(status(id)).isEqualTo("CANCELLED");
        assertThat(stock()).isOne();
    }

    @Test
    void aPaidOrderKeepsItsStock() {
        String id = buy();
        page.pay(new PaymentRequest(id, false));
        assertThat(status(id)).isEqualTo("PAID");

        time.advance(Duration.ofHours(1));
        assertThat(stock()).isZero();
        assertThat(page.state().refunds()).extracting(Gateway.Payment::orderId).doesNotContain(id);
    }

    @Test
    void thePaymentCheckFindsAPaymentWhoseCallbackWasLost() {
        String id = buy();
        page.pay(new PaymentRequest(id, true));

        time.advance(Duration.ofMinutes(14));
        assertThat(status(id)).isEqualTo("UNPAID");

        time.advance(Duration.ofMinutes(1));
        assertThat(status(id)).isEqualTo("PAID");
        assertThat(stock()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ofTwoPaymentsOneIsRefundedThoughItsCallbackWasLost(boolean loseBoth) {
        String id = buy();
        page.pay(new PaymentRequest(id, true));
        page.pay(new PaymentRequest(id, loseBoth));

        time.advance(Duration.ofMinutes(15));

        assertThat(status(id)).isEqualTo("PAID");
        assertThat(page.state().refunds()).extracting(Gateway.Payment::orderId).containsOnlyOnce(id);
    }

    @Test
    void aPaymentWhoseCallbackWasLostIsRefundedIfTheBuyerCancels() {
        String id = buy();
        page.pay(new PaymentRequest(id, true));

        page.cancel(id);
        time.advance(Duration.ZERO);

        assertThat(page.state().refunds()).extracting(Gateway.Payment::orderId).containsOnlyOnce(id);
    }

    @Test
    void theCountdownRunsUntilTheBuyerCancels() {
        String id = buy();
        time.advance(Duration.ofMinutes(14));
        assertThat(page.countdown(id).millisLeft()).isEqualTo(60_000);

        page.cancel(id);

        assertThat(status(id)).isEqualTo("CANCELLED");
        assertThat(stock()).isOne();
        assertThat(page.countdown(id).millisLeft()).isZero();
    }

    @Test
    void aPaymentForWhatIsNoLongerOnSaleIsRefunded(@Autowired JdbcTemplate sql) {
        String id = buy();
        sql.update("UPDATE products SET on_sale = FALSE WHERE name = ?", TEAPOT);

        page.pay(new PaymentRequest(id, false));
        time.advance(Duration.ZERO);

        assertThat(status(id)).isEqualTo("UNAVAILABLE");
        assertThat(page.state().refunds()).extracting(Gateway.Payment::orderId).containsOnlyOnce(id);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLatePaymentIsRefunded(boolean loseCallback) {
        String id = buy();
        time.advance(Duration.ofMinutes(16));

        page.pay(new PaymentRequest(id, loseCallback));
        time.advance(Duration.ZERO);

        assertThat(page.state().refunds()).extracting(Gateway.Payment::orderId).containsOnlyOnce(id);
        assertThat(status(id)).isEqualTo("CANCELLED");
        assertThat(stock()).isOne();
    }

    @Test
    void aNewMemberGetsOneMessageAfterThreeDays() {
        page.signUp(new SignUp("Mei"));
        time.advance(Duration.ofDays(2));
        page.signUp(new SignUp("Mei"));
        assertThat(page.state().messages()).isEmpty();

        time.advance(Duration.ofDays(1));
        assertThat(page.state().messages()).containsExactly("Hello Mei, how do you like the shop so far?");
    }

    private String buy() {
        return page.buy(new Purchase(TEAPOT)).id();
    }

    private String status(String id) {
        return shop.order(id).orElseThrow().status();
    }

    private int stock() {
        return shop.product(TEAPOT).stock();
    }
}
