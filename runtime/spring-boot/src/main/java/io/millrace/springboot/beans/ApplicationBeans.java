package io.millrace.springboot.beans;

import io.millrace.configfile.Beans;
import io.millrace.configfile.binding.Spelling;
import jakarta.jms.ConnectionFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;

/**
 * Millrace takes a bean's address and login, and opens connections of its own. It holds them for as long as it runs,
 * changes their session settings, and must know of every reconnection; a pool or a cache allows none of that.
 */
public record ApplicationBeans(ListableBeanFactory factory) implements Beans {
    @Override
    public Map<String, String> settings(String name) {
        Object bean = factory.containsBean(name) ? factory.getBean(name) : null;
        if (bean instanceof DataSource) {
            return DataSources.settings(name, bean);
        }
        if (bean instanceof ConnectionFactory) {
            return ConnectionFactories.settings(name, bean);
        }
        List<String> names = Stream.of(DataSource.class, ConnectionFactory.class)
                .flatMap(type -> Stream.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(factory, type)))
                .toList();
        throw new IllegalArgumentException("the application has no DataSource or ConnectionFactory named '" + name
                + "'; " + (names.isEmpty() ? "define that bean" : Spelling.advice(name, names, "beans")));
    }

    static Map<String, String> keys(String type, String url, @Nullable Object user, @Nullable Object password) {
        Map<String, String> keys = new LinkedHashMap<>(Map.of("type", type, "url", url));
        if (user != null) {
            keys.put("user", user.toString());
        }
        if (password != null) {
            keys.put("password", password.toString());
        }
        return keys;
    }

    static IllegalArgumentException refusal(String name, String why) {
        return new IllegalArgumentException("bean '" + name + "' " + why
                + "; name another bean, or write the address and the login here in place of 'bean'");
    }
}
