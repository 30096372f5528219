package io.millrace.configfile;

import java.util.Map;

/** The objects of an application around Millrace, which a config names as in <code>{bean: myDataSource}</code>. */
@FunctionalInterface
public interface Beans {
    Beans NONE = name -> {
        throw new IllegalArgumentException("only a Spring Boot application has beans;"
                + " write the url and the login here, in a copy of the file if the application needs this one");
    };

    /**
     * The keys that the bean stands for, {@code type} among them.
     *
     * @throws IllegalArgumentException that reads "what is wrong; what to write instead"
     */
    Map<String, String> settings(String name);
}
