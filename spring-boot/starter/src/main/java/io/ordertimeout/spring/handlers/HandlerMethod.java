package io.ordertimeout.spring.handlers;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.spring.RefundEvent;
import io.ordertimeout.spring.support.ApiValues;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.KotlinDetector;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.OrderUtils;
import org.springframework.util.ReflectionUtils;

/**
 * One annotated method of a bean.
 *
 * @param bean looked up for each call, since it may not be a singleton
 * @param itemClass {@code String} or the class of an event
 * @param order its {@code @Order}, or else its class's
 */
record HandlerMethod(
        Topic topic,
        Supplier<Object> bean,
        Method method,
        Class<?> itemClass,
        boolean takesList,
        DeclaredTransaction transaction,
        int order) {
    /** Throws an {@code IllegalArgumentException} that says what is wrong with the method. */
    static HandlerMethod of(
            Topic topic, Supplier<Object> bean, Class<?> beanClass, Method method, DeclaredTransaction transaction) {
        if (KotlinDetector.isSuspendingFunction(method)) {
            throw new IllegalArgumentException("it must not be a suspend function. Wrap its body in runBlocking");
        }
        if (DeferredResults.isDeferred(method.getReturnType())) {
            throw new IllegalArgumentException(
                    "it must not return a " + method.getReturnType().getSimpleName() + ". " + DeferredResults.CURE);
        }
        ResolvableType parameter = method.getParameterCount() == 1
                ? ResolvableType.forMethodParameter(method, 0, beanClass)
                : ResolvableType.NONE;
        boolean takesList = parameter.toClass() == List.class;
        Class<?> itemClass = (takesList ? parameter.getGeneric(0) : parameter).toClass();
        if (itemClass != String.class && !topic.eventClasses().contains(itemClass)) {
            throw new IllegalArgumentException("it must take one parameter: a String (the id or key), "
                    + topic.eventClasses().stream().map(Class::getSimpleName).collect(Collectors.joining(", "))
                    + ", or a List of one of these");
        }
        if (Modifier.isStatic(method.getModifiers())) {
            throw new IllegalArgumentException("it must not be static");
        }
        if (Modifier.isFinal(method.getModifiers()) && AopUtils.isCglibProxy(bean.get())) {
            throw new IllegalArgumentException(
                    "it must not be final, since Spring's proxy of its bean could not pass the call on");
        }
        Method invocable = AopUtils.selectInvocableMethod(method, bean.get().getClass());
        ReflectionUtils.makeAccessible(invocable);
        return new HandlerMethod(
                topic,
                bean,
                invocable,
                itemClass,
                takesList,
                transaction,
                Objects.requireNonNullElse(
                        OrderUtils.getOrder(method), OrderUtils.getOrder(beanClass, Ordered.LOWEST_PRECEDENCE)));
    }

    /** A method that takes no list is given one event. */
    void invoke(List<Event> events) {
        List<Object> items = events.stream().map(this::itemOf).collect(Collectors.toCollection(ArrayList::new));
        Object result = ReflectionUtils.invokeMethod(method, bean.get(), takesList ? items : items.get(0));
        // A return type such as Object says nothing at the start.
        if (result != null && DeferredResults.isDeferred(result.getClass())) {
            throw new IllegalStateException(
                    method.getName() + " has returned a " + result.getClass().getName() + ". " + DeferredResults.CURE);
        }
    }

    int longestList() {
        return takesList ? topic.maxBatch() : 1;
    }

    boolean takesIds() {
        return itemClass == String.class;
    }

    /** The id of its order, or the key of its timer. */
    static String idOf(Event event) {
        if (event instanceof Event.OfTimer fired) {
            return fired.timer().id().key();
        }
        if (event instanceof Event.OfSubject brief) {
            return event.detail().type() == EventType.TIMER_FIRED
                    ? TimerId.ofPath(brief.subject()).key()
                    : brief.subject();
        }
        return ((Event.OfOrder) event).order().order().id();
    }

    private Object itemOf(Event event) {
        if (takesIds()) {
            return idOf(event);
        }
        if (event instanceof Event.OfTimer fired) {
            return ApiValues.of(fired);
        }
        Event.OfOrder ofOrder = (Event.OfOrder) event;
        return itemClass == RefundEvent.class
                ? requireNonNull(ApiValues.of(ofOrder).refund())
                : ApiValues.of(ofOrder);
    }
}
