package io.ordertimeout.spring.handlers;

import io.ordertimeout.spring.transaction.ShopTransactions;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.TransactionManagementConfigurer;
import org.springframework.transaction.interceptor.NoRollbackRuleAttribute;
import org.springframework.transaction.interceptor.RuleBasedTransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Reads what a handler's annotations say about its thread, its transaction and its database. It runs in the transaction that also
 * marks its event as handled, so whatever cannot hold there is refused, with the cure.
 */
final class HandlerAnnotations {
    private static final Set<Propagation> JOINING =
            Set.of(Propagation.REQUIRED, Propagation.MANDATORY, Propagation.SUPPORTS, Propagation.NESTED);

    /** Other libraries' annotations are named in text, since a shop need not have them. */
    private static final String DATA_SOURCE = "com.baomidou.dynamic.datasource.annotation.DS";

    private static final List<String> OTHER_TRANSACTIONS = List.of(
            "com.baomidou.dynamic.datasource.annotation.DSTransactional",
            "io.seata.spring.annotation.GlobalTransactional",
            "org.apache.seata.spring.annotation.GlobalTransactional");

    private final BeanFactory beans;
    private final Environment environment;
    private final ShopTransactions transactions;
    private final AnnotationTransactionAttributeSource attributes = new AnnotationTransactionAttributeSource(false);

    HandlerAnnotations(BeanFactory beans, Environment environment, ShopTransactions transactions) {
        this.beans = beans;
        this.environment = environment;
        this.transactions = transactions;
        attributes.setEmbeddedValueResolver(environment::resolvePlaceholders);
    }

    /** Throws an {@code IllegalArgumentException} that says what is wrong. */
    DeclaredTransaction read(Class<?> beanClass, Method method) {
        refuseIf(
                find(Async.class.getName(), beanClass, method).isPresent(),
                "it must not be @Async. Handlers have threads of their own");
        for (String annotation : OTHER_TRANSACTIONS) {
            refuseIf(
                    find(annotation, beanClass, method).isPresent(),
                    "it must not be @" + ClassUtils.getShortName(annotation)
                            + ", since it is called in a Spring transaction. Take that annotation off");
        }
        MergedAnnotation<?> dataSource = find(DATA_SOURCE, beanClass, method);
        refuseIf(
                dataSource.isPresent()
                        && !dataSource
                                .getString("value")
                                .equals(environment.getProperty("spring.datasource.dynamic.primary", "master")),
                "its @DS cannot switch the database of the transaction that it is called in, so it would write to the primary one. Move those writes to another bean, with @DS and @Transactional(propagation = REQUIRES_NEW); they may then happen twice");
        TransactionAttribute declared = attributes.getTransactionAttribute(method, beanClass);
        if (declared == null) {
            return DeclaredTransaction.DEFAULT;
        }
        requireJoining(declared, beanClass);
        return new DeclaredTransaction(
                declared.getIsolationLevel(),
                declared.getTimeout() == TransactionDefinition.TIMEOUT_DEFAULT
                        ? null
                        : Duration.ofSeconds(declared.getTimeout()));
    }

    private void requireJoining(TransactionAttribute declared, Class<?> beanClass) {
        Propagation propagation = Stream.of(Propagation.values())
                .filter(each -> each.value() == declared.getPropagationBehavior())
                .findFirst()
                .orElseThrow();
        refuseIf(
                propagation == Propagation.NESTED && !transactions.allowsNested(),
                "it must not have the propagation NESTED, since this transaction manager has no savepoints. Use REQUIRED");
        refuseIf(
                !JOINING.contains(propagation),
                "it must not have the propagation " + propagation
                        + ", or its writes could happen twice. It is called in a transaction");
        refuseIf(
                declared.isReadOnly(),
                "it must not be readOnly, since its transaction records that it has run. Put a plain @Transactional on the method");
        refuseIf(
                declared instanceof RuleBasedTransactionAttribute rules
                        && rules.getRollbackRules().stream().anyMatch(NoRollbackRuleAttribute.class::isInstance),
                "it must not have noRollbackFor, since any exception rolls a handler back. Catch the exception in the method instead");
        refuseIf(
                !transactions.manager().equals(managerOf(declared, beanClass)),
                "its @Transactional is for another transaction manager than order-timeout's, so its writes could happen twice. Name order-timeout's in it, or if they may, make them in another bean");
    }

    /** As Spring's {@code TransactionInterceptor} chooses. Null where it could not. */
    private @Nullable TransactionManager managerOf(TransactionAttribute declared, Class<?> beanClass) {
        if (StringUtils.hasText(declared.getQualifier())) {
            return BeanFactoryAnnotationUtils.qualifiedBeanOfType(
                    beans, TransactionManager.class, declared.getQualifier());
        }
        Qualifier onClass = AnnotatedElementUtils.findMergedAnnotation(beanClass, Qualifier.class);
        if (onClass != null) {
            try {
                return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, TransactionManager.class, onClass.value());
            } catch (BeansException namesNoManager) {
                // Then it only qualifies the bean itself.
            }
        }
        TransactionManagementConfigurer configurer =
                beans.getBeanProvider(TransactionManagementConfigurer.class).getIfAvailable();
        return configurer != null
                ? configurer.annotationDrivenTransactionManager()
                : beans.getBeanProvider(TransactionManager.class).getIfUnique();
    }

    private static MergedAnnotation<?> find(String annotation, Class<?> beanClass, Method method) {
        MergedAnnotation<?> onMethod = MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                .get(annotation);
        return onMethod.isPresent()
                ? onMethod
                : MergedAnnotations.from(beanClass, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                        .get(annotation);
    }

    private static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new IllegalArgumentException(reason);
        }
    }
}
