package io.ordertimeout.example.shop;

import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** What the page calls. */
@RestController
record ShopController(ShopMapper shop, Checkout checkout, Members members, Gateway gateway, OrderDeadlines deadlines) {
    record State(List<Product> products, List<Order> orders, List<Gateway.Payment> refunds, List<String> messages) {}

    record Countdown(long millisLeft) {}

    record Purchase(String product) {}

    record PaymentRequest(String orderId, boolean loseCallback) {}

    record SignUp(String name) {}

    @GetMapping("/state")
    State state() {
        return new State(shop.products(), shop.newestOrders(), gateway.refunded(), shop.newestMessages());
    }

    @PostMapping("/orders")
    Order buy(@RequestBody Purchase purchase) {
        return checkout.buy(purchase.product())
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.CONFLICT, "Sold out"));
    }

    @GetMapping("/orders/{id}/countdown")
    Countdown countdown(@PathVariable("id") String id) {
        return new Countdown(deadlines.timeLeft(find(id).id()).toMillis());
    }

    @PostMapping("/orders/{id}/cancel")
    void cancel(@PathVariable("id") String id) {
        deadlines.cancelForBuyer(find(id).id());
    }

    /** Plays the buyer at the gateway, the gateway's callback to the shop, and the buyer's return. */
    @PostMapping("/payments")
    void pay(@RequestBody PaymentRequest request) {
        Order order = find(request.orderId());
        Gateway.Payment payment = gateway.pay(order.id(), order.amount());
        if (!request.loseCallback()) {
            deadlines.onGatewayCallback(payment);
        }
        deadlines.onReturnFromGateway(order.id(), payment.id());
    }

    @PostMapping("/members")
    void signUp(@RequestBody SignUp signUp) {
        if (signUp.name() == null) {
            throw new IllegalArgumentException("A name is needed");
        }
        members.signUp(signUp.name());
    }

    @ExceptionHandler
    ProblemDetail refuse(IllegalArgumentException refusal) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, refusal.getMessage());
    }

    private Order find(String id) {
        return shop.order(id).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "No such order"));
    }
}
