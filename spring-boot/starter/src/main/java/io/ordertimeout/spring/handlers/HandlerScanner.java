package io.ordertimeout.spring.handlers;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the annotated methods of all beans, as Spring does for {@code @EventListener}. Call it once the singletons exist. */
final class HandlerScanner {

    private HandlerScanner() {}

    /** Throws for a method that cannot be a handler. */
    static List<HandlerMethod> scan(ConfigurableListableBeanFactory beans, HandlerTransactionCheck check) {
        List<HandlerMethod> handlers = new ArrayList<>();
        for (String name : beans.getBeanNamesForType(Object.class, true, false)) {
            // A scoped bean is found through its proxy.
            Class<?> type =
                    ScopedProxyUtils.isScopedTarget(name) ? null : AutoProxyUtils.determineTargetClass(beans, name);
            if (type != null && AnnotationUtils.isCandidateClass(type, Topic.ANNOTATIONS)) {
                annotatedMethods(type)
                        .forEach(method -> handlers.addAll(handlersOf(() -> beans.getBean(name), type, method, check)));
            }
        }
        return handlers;
    }

    private static List<Method> annotatedMethods(Class<?> type) {
        try {
            return MethodIntrospector.selectMethods(type, (ReflectionUtils.MethodFilter)
                            method -> Topic.ANNOTATIONS.stream()
                                    .anyMatch(annotation -> AnnotatedElementUtils.hasAnnotation(method, annotation)))
                    .stream()
                    .sorted(Comparator.comparing(Method::getName))
                    .toList();
        } catch (IllegalStateException unreadable) {
            // A library's bean whose methods name a class that is not on the class path.
            return List.of();
        }
    }

    private static List<HandlerMethod> handlersOf(
            Supplier<Object> bean, Class<?> type, Method method, HandlerTransactionCheck check) {
        try {
            check.check(type, method);
            return Topic.of(method).stream()
                    .map(topic -> HandlerMethod.of(topic, bean, type, method))
                    .toList();
        } catch (IllegalArgumentException | IllegalStateException wrong) {
            throw new IllegalStateException(method.getDeclaringClass().getName() + "." + method.getName()
                    + " cannot be a handler: " + wrong.getMessage());
        }
    }
}
