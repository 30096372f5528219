package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.problem.Problem;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database URL as people paste it, in JDBC's form or psql's, with its login taken out. */
record DatabaseUrl(String jdbc, String database, @Nullable String user) {
    private static final Pattern SERVER = Pattern.compile(
            "(?:jdbc:)?(?<kind>[a-z0-9]+)://(?:(?<user>[^:@/?]*)(?::[^/?]*)?@)?(?<host>[^/?@;]*)(?:/(?<database>[^?@;]*))?(?:\\?(?<options>.*))?");
    private static final Pattern FILE = Pattern.compile("jdbc:sqlite:.+");

    static DatabaseUrl parse(String url) {
        if (FILE.matcher(url).matches()) {
            return new DatabaseUrl(url, "", null);
        }
        Matcher parts = SERVER.matcher(url);
        if (!parts.matches()) {
            // It may hold a password, so it is not repeated.
            throw Problem.lasting(
                            "wrong-url",
                            "the argument is not a database URL",
                            "Write one such as jdbc:postgresql://db1:5432/shop. Settings after a semicolon go into the config afterward.")
                    .exception();
        }
        String user = parts.group("user");
        List<String> options = new ArrayList<>();
        for (String option :
                Objects.requireNonNullElse(parts.group("options"), "").split("&", -1)) {
            if (option.startsWith("user=")) {
                user = option.substring("user=".length());
            } else if (!option.isEmpty() && !option.toLowerCase(Locale.ROOT).contains("password=")) {
                options.add(option);
            }
        }
        String kind = parts.group("kind").equals("postgres") ? "postgresql" : parts.group("kind");
        String database = Objects.requireNonNullElse(parts.group("database"), "");
        return new DatabaseUrl(
                "jdbc:" + kind + "://" + parts.group("host") + "/" + database
                        + (options.isEmpty() ? "" : "?" + String.join("&", options)),
                database,
                user == null ? null : URLDecoder.decode(user, UTF_8));
    }

    /** Where its tables most likely are. To MySQL, a database is a schema. */
    String usualSchema() {
        if (jdbc.startsWith("jdbc:mysql:") || jdbc.startsWith("jdbc:mariadb:")) {
            return database.isEmpty() ? "*" : database;
        }
        return "public";
    }

    boolean needsLogin() {
        return !FILE.matcher(jdbc).matches();
    }
}
