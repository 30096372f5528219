package io.millrace.springboot.beans;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.BeanWrapperImpl;

/** Looks through wrappers that change neither address nor login. They go by name, since any library may be absent. */
final class Wrappers {
    private static final Map<String, String> INNER = Map.of(
            "org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy", "targetDataSource",
            "org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy", "targetDataSource",
            "org.springframework.jms.connection.CachingConnectionFactory", "targetConnectionFactory",
            "org.springframework.jms.connection.SingleConnectionFactory", "targetConnectionFactory",
            "org.messaginghub.pooled.jms.JmsPoolConnectionFactory", "connectionFactory");

    private Wrappers() {}

    static Object innermost(Object bean) {
        String wrapped = INNER.get(bean.getClass().getName());
        Object inner = wrapped == null ? AopProxyUtils.getSingletonTarget(bean) : property(bean, wrapped);
        return inner == null ? bean : innermost(inner);
    }

    static @Nullable Object property(Object bean, String name) {
        return new BeanWrapperImpl(bean).getPropertyValue(name);
    }
}
