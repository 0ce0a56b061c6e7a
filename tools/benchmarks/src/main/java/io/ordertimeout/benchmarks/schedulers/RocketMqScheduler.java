package io.ordertimeout.benchmarks.schedulers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.Message;
import org.awaitility.Awaitility;

/** A timer message for each order, and a push consumer. */
final class RocketMqScheduler implements TimeoutScheduler {
    private static final String TOPIC = "timeouts";

    /** Above the defaults, at which the consumer would pause its pulls after a few batches. */
    private static final int PREFETCH = 10_000;

    private final DefaultMQProducer producer = new DefaultMQProducer("checkout");

    private record Sent(CompletableFuture<SendResult> result) implements SendCallback {
        @Override
        public void onSuccess(SendResult sent) {
            result.complete(sent);
        }

        @Override
        public void onException(Throwable failure) {
            result.completeExceptionally(failure);
        }
    }

    RocketMqScheduler(ShopOrders shop, int nameServerPort, int batchSize, int threads) throws MQClientException {
        connect(producer, nameServerPort);
        producer.setSendMsgTimeout(30_000);
        producer.start();
        // The first message makes the topic, and fails until the broker has registered. It names no order.
        Awaitility.await()
                .atMost(Duration.ofSeconds(45))
                .ignoreExceptions()
                .until(() -> producer.send(message("none")) != null);

        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("shop");
        connect(consumer, nameServerPort);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setConsumeThreadMin(threads);
        consumer.setConsumeThreadMax(threads);
        consumer.setConsumeMessageBatchMaxSize(batchSize);
        consumer.setPullBatchSize(BATCH_SIZE);
        consumer.setPullBatchSizeInBytes(4 << 20);
        consumer.setPullThresholdForQueue(PREFETCH);
        consumer.setConsumeConcurrentlyMaxSpan(2 * PREFETCH);
        consumer.subscribe(TOPIC, "*");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            shop.cancel(messages.stream()
                    .map(message -> new String(message.getBody(), UTF_8))
                    .toList());
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
    }

    /** Timer messages cannot be sent as a batch. */
    @Override
    public void schedule(List<OrderToPlace> orders) throws Exception {
        List<Sent> sends = new ArrayList<>();
        for (OrderToPlace order : orders) {
            Message message = message(order.id());
            message.setDeliverTimeMs(order.expiresAt().toEpochMilli());
            Sent sent = new Sent(new CompletableFuture<>());
            producer.send(message, sent);
            sends.add(sent);
        }
        sends.forEach(sent -> sent.result().join());
    }

    private static void connect(ClientConfig client, int nameServerPort) {
        client.setNamesrvAddr("127.0.0.1:" + nameServerPort);
        client.setClientIP("127.0.0.1");
    }

    private static Message message(String id) {
        return new Message(TOPIC, id.getBytes(UTF_8));
    }
}
