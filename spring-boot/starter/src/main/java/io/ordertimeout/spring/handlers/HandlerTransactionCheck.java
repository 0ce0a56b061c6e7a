package io.ordertimeout.spring.handlers;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.Transactional;

/** Refuses a handler that would work on another thread or in another transaction, and so not commit with its mark. */
record HandlerTransactionCheck(BeanFactory beans, TransactionManager ours) {

    private static final Set<String> JOINING = Set.of("REQUIRED", "MANDATORY", "SUPPORTS", "NESTED");

    /** Spring obeys these too. They are named in text, since an application need not have either. */
    private static final List<String> JTA_ANNOTATIONS =
            List.of("jakarta.transaction.Transactional", "javax.transaction.Transactional");

    /** Throws an {@code IllegalArgumentException} that says what is wrong. */
    void check(Class<?> beanClass, Method method) {
        MergedAnnotations onMethod = annotationsOf(method);
        MergedAnnotations onClass = annotationsOf(beanClass);
        if (onMethod.isPresent(Async.class)
                || onClass.isPresent(Async.class)
                || Future.class.isAssignableFrom(method.getReturnType())) {
            throw new IllegalArgumentException(
                    "it must not be @Async or return a Future. Handlers have threads of their own");
        }
        if (!checkTransactional(onMethod)) {
            checkTransactional(onClass);
        }
    }

    /** Says whether there is such an annotation. */
    private boolean checkTransactional(MergedAnnotations annotations) {
        MergedAnnotation<Transactional> spring = annotations.get(Transactional.class);
        if (spring.isPresent()) {
            requireJoining(spring, "propagation", spring.getString("transactionManager"));
            return true;
        }
        Optional<String> jta =
                JTA_ANNOTATIONS.stream().filter(annotations::isPresent).findFirst();
        jta.ifPresent(name -> requireJoining(annotations.get(name), "value", ""));
        return jta.isPresent();
    }

    private void requireJoining(MergedAnnotation<?> transactional, String attribute, String qualifier) {
        String propagation = transactional.getValue(attribute).orElseThrow().toString();
        if (!JOINING.contains(propagation)) {
            throw new IllegalArgumentException("it must not have the propagation " + propagation
                    + ", or its writes could happen twice. It is called in a transaction");
        }
        TransactionManager manager = qualifier.isEmpty()
                ? beans.getBeanProvider(TransactionManager.class).getIfUnique(() -> ours)
                : BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, TransactionManager.class, qualifier);
        if (!manager.equals(ours)) {
            throw new IllegalArgumentException(
                    "its @Transactional is for another transaction manager than order-timeout's, so its writes could happen twice. If they may, make them in another bean");
        }
    }

    private static MergedAnnotations annotationsOf(AnnotatedElement element) {
        return MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY);
    }
}
