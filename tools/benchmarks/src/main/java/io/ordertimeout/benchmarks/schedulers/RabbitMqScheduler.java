package io.ordertimeout.benchmarks.schedulers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/**
 * A persistent message with a TTL for each order, dead-lettered to the queue that the shop consumes. Only the message at
 * the head of a queue can expire, so long timeouts wait in a queue of their own.
 */
final class RabbitMqScheduler implements TimeoutScheduler {
    private static final String SHORT = "short-timeouts";
    private static final String LONG = "long-timeouts";
    private static final String DUE = "due";
    private static final Duration LONG_FROM = Duration.ofMinutes(10);
    private static final int PREFETCH = 100;
    private static final int IN_FLIGHT = 10;

    private final Channel publisher;

    RabbitMqScheduler(ShopOrders shop, int port) throws IOException, TimeoutException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        publisher = factory.newConnection().createChannel();
        publisher.confirmSelect();
        publisher.queueDeclare(DUE, true, false, false, Map.of());
        for (String queue : List.of(SHORT, LONG)) {
            publisher.queueDeclare(
                    queue, true, false, false, Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", DUE));
        }
        Connection consumers = factory.newConnection(Executors.newFixedThreadPool(WORKERS));
        for (int i = 0; i < WORKERS; i++) {
            Channel channel = consumers.createChannel();
            channel.basicQos(PREFETCH);
            channel.basicConsume(
                    DUE,
                    (tag, delivery) -> {
                        shop.cancel(new String(delivery.getBody(), UTF_8));
                        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
                    },
                    tag -> {});
        }
    }

    @Override
    public void schedule(List<OrderToPlace> orders) throws IOException, InterruptedException {
        int sent = 0;
        for (OrderToPlace order : orders) {
            long ttl = TimeoutScheduler.millisUntilDue(order);
            boolean soon = ttl < LONG_FROM.toMillis();
            publisher.basicPublish(
                    "",
                    soon ? SHORT : LONG,
                    MessageProperties.MINIMAL_PERSISTENT_BASIC
                            .builder()
                            .expiration(Long.toString(ttl))
                            .build(),
                    order.id().getBytes(UTF_8));
            // A TTL counts from its arrival, so a pile of unread messages would show as lateness.
            if (soon && ++sent % IN_FLIGHT == 0) {
                publisher.queueDeclarePassive(SHORT);
            }
        }
        publisher.waitForConfirmsOrDie();
    }
}
