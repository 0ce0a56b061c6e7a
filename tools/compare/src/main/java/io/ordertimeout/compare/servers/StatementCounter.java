package io.ordertimeout.compare.servers;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;

/** Counts the statements and commits that pass through a data source. */
final class StatementCounter {
    private final LongAdder count = new LongAdder();

    DataSource around(DataSource source) {
        return (DataSource) watch(DataSource.class, source);
    }

    long count() {
        return count.sum();
    }

    private Object watch(Class<?> type, Object target) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().startsWith("execute") || method.getName().equals("commit")) {
                count.increment();
            }
            try {
                Object result = method.invoke(target, arguments);
                Class<?> returned = method.getReturnType();
                boolean runsSql = returned == Connection.class || Statement.class.isAssignableFrom(returned);
                return runsSql ? watch(returned, result) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, handler);
    }
}
