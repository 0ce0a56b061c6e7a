package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OnOrderEvent;
import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OnOrderReminder;
import io.ordertimeout.spring.OnRefundRequired;
import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.OrderEvent;
import io.ordertimeout.spring.RefundEvent;
import io.ordertimeout.spring.TimerEvent;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotation;

/**
 * What a handler's annotation asks for.
 *
 * @param name its part of the receiver's name, such as {@code order.paid} or {@code timer.review}
 * @param eventClasses the events that such a handler may take
 */
record Topic(String name, EventFilter filter, List<Class<?>> eventClasses, String group, int maxBatch, boolean inline) {
    private static final Map<Class<? extends Annotation>, EventType> TYPES = Map.of(
            OnOrderPaid.class, EventType.ORDER_PAID,
            OnOrderCancelled.class, EventType.ORDER_CANCELLED,
            OnOrderReminder.class, EventType.ORDER_REMINDER,
            OnRefundRequired.class, EventType.ORDER_REFUND_REQUIRED);

    static final List<Class<? extends Annotation>> ANNOTATIONS = List.of(
            OnOrderPaid.class,
            OnOrderCancelled.class,
            OnOrderReminder.class,
            OnRefundRequired.class,
            OnOrderEvent.class,
            OnTimer.class);

    Topic {
        if (!group.matches("[\\w.-]{0,48}")) {
            throw new InvalidValueException("its group", "must be at most 48 of A-Z a-z 0-9 . _ -");
        }
        if (maxBatch < 1 || maxBatch > HandlerGroup.LONGEST_LIST) {
            throw new InvalidValueException("its maxBatch", "must be from 1 to " + HandlerGroup.LONGEST_LIST);
        }
    }

    /** One for each of the method's annotations. */
    static List<Topic> of(Method method) {
        return ANNOTATIONS.stream()
                .map(type -> AnnotatedElementUtils.findMergedAnnotation(method, type))
                .filter(Objects::nonNull)
                .map(Topic::of)
                .toList();
    }

    private static Topic of(Annotation annotation) {
        MergedAnnotation<?> attributes = MergedAnnotation.from(annotation);
        String group = attributes.getString("group");
        int maxBatch = attributes.getInt("maxBatch");
        if (annotation instanceof OnTimer timer) {
            String name = "timer." + Ids.kind("its kind", timer.value());
            return new Topic(
                    name,
                    new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of(timer.value())),
                    List.of(TimerEvent.class),
                    group,
                    maxBatch,
                    false);
        }
        EventType type = TYPES.get(annotation.annotationType());
        return new Topic(
                type == null ? "order.any" : type.label(),
                new EventFilter(
                        type == null ? EnumSet.complementOf(EnumSet.of(EventType.TIMER_FIRED)) : Set.of(type),
                        Set.of()),
                type == EventType.ORDER_REFUND_REQUIRED
                        ? List.of(RefundEvent.class, OrderEvent.class)
                        : List.of(OrderEvent.class),
                group,
                maxBatch,
                attributes.getBoolean("inline"));
    }
}
