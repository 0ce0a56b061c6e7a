package io.ordertimeout.spring.handlers;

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
import java.util.Objects;
import java.util.Set;
import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * What a handler's annotation asks for.
 *
 * @param name its part of the receiver's name, such as {@code order.paid} or {@code timer.review}
 * @param eventClasses the events that such a handler may take
 */
record Topic(String name, String group, EventFilter filter, List<Class<?>> eventClasses) {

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
        if (annotation instanceof OnTimer timer) {
            return new Topic(
                    "timer." + Ids.kind("its kind", timer.value()),
                    timer.group(),
                    new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of(timer.value())),
                    List.of(TimerEvent.class));
        }
        if (annotation instanceof OnOrderPaid paid) {
            return of(EventType.ORDER_PAID, paid.group(), List.of(OrderEvent.class));
        }
        if (annotation instanceof OnOrderCancelled cancelled) {
            return of(EventType.ORDER_CANCELLED, cancelled.group(), List.of(OrderEvent.class));
        }
        if (annotation instanceof OnOrderReminder reminder) {
            return of(EventType.ORDER_REMINDER, reminder.group(), List.of(OrderEvent.class));
        }
        if (annotation instanceof OnRefundRequired refund) {
            return of(EventType.ORDER_REFUND_REQUIRED, refund.group(), List.of(RefundEvent.class, OrderEvent.class));
        }
        return new Topic(
                "order.any",
                ((OnOrderEvent) annotation).group(),
                new EventFilter(EnumSet.complementOf(EnumSet.of(EventType.TIMER_FIRED)), Set.of()),
                List.of(OrderEvent.class));
    }

    private static Topic of(EventType type, String group, List<Class<?>> eventClasses) {
        return new Topic(type.label(), group, new EventFilter(Set.of(type), Set.of()), eventClasses);
    }
}
