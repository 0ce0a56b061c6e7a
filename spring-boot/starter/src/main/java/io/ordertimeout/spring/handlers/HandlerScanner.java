package io.ordertimeout.spring.handlers;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the annotated methods of all beans, as Spring does for {@code @EventListener}. Call it once the singletons exist. */
final class HandlerScanner {

    private static final Set<String> WEB_SCOPES = Set.of("request", "session");

    private HandlerScanner() {}

    /** In the order in which they are called. Throws for a method that cannot be a handler. */
    static List<HandlerMethod> scan(ConfigurableListableBeanFactory beans, HandlerAnnotations annotations) {
        List<HandlerMethod> handlers = new ArrayList<>();
        for (String name : beans.getBeanNamesForType(Object.class, true, false)) {
            // A scoped bean is found through its proxy.
            Class<?> type =
                    ScopedProxyUtils.isScopedTarget(name) ? null : AutoProxyUtils.determineTargetClass(beans, name);
            if (type != null && AnnotationUtils.isCandidateClass(type, Topic.ANNOTATIONS)) {
                annotatedMethods(type)
                        .forEach(method -> handlers.addAll(handlersOf(beans, name, type, method, annotations)));
            }
        }
        handlers.sort(Comparator.comparingInt(HandlerMethod::order));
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
            ConfigurableListableBeanFactory beans,
            String name,
            Class<?> type,
            Method method,
            HandlerAnnotations annotations) {
        try {
            String target = ScopedProxyUtils.getTargetBeanName(name);
            if (beans.containsBeanDefinition(target)
                    && WEB_SCOPES.contains(
                            String.valueOf(beans.getBeanDefinition(target).getScope()))) {
                throw new IllegalArgumentException(
                        "its bean must be a singleton, since handlers run outside any request");
            }
            DeclaredTransaction transaction = annotations.read(type, method);
            return Topic.of(method).stream()
                    .map(topic -> HandlerMethod.of(topic, () -> beans.getBean(name), type, method, transaction))
                    .toList();
        } catch (IllegalArgumentException | IllegalStateException wrong) {
            throw new IllegalStateException(method.getDeclaringClass().getName() + "." + method.getName()
                    + " cannot be a handler: " + wrong.getMessage());
        }
    }
}
