package io.millrace.configfile;

import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.yaml.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a connection or a broker that names a bean into the keys that the bean stands for. */
record BeanEntries(Beans beans, Binder binder) {
    private static final String BEAN = "bean";

    record Keys(
            @Setting("A DataSource or ConnectionFactory bean of the Spring Boot application.")
            String bean,

            @Setting("The user to log in as, in place of the bean's.") @Nullable
            String user,

            @Setting("The password, in place of the bean's.") @Nullable
            Secret password) {}

    Value expand(Value entry) {
        if (!(entry instanceof Value.Keys written) || written.get(BEAN) == null) {
            return entry;
        }
        String name = binder.beside(written, Keys.class).bean();
        Map<String, Value> keys = new LinkedHashMap<>();
        binder.findings()
                .placing(written.placeOf(BEAN), () -> beans.settings(name))
                // A bean's values are final: what looks like a variable in its password is none.
                .forEach((key, text) -> keys.put(key, Value.Text.of(written.placeOf(BEAN), text.replace("${", "$${"))));
        keys.putAll(written.without(BEAN::equals).entries());
        return new Value.Keys(written.place(), keys);
    }
}
