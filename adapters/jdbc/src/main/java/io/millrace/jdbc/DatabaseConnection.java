package io.millrace.jdbc;

import io.millrace.config.Procedures;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.jdbc.state.DatabaseState;
import io.millrace.model.TableName;
import io.millrace.state.SharedState;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An entry under {@code connections} that names a database. */
public record DatabaseConnection(
        @Setting("The JDBC URL, such as jdbc:postgresql://host:5432/database.")
        String url,

        @Setting("The user to log in as.") @Nullable String user,
        @Setting("The user's password.") @Nullable Secret password)
        implements Procedures, SharedState.Place {
    private static final Pattern PARAMETERS = Pattern.compile("(?:[?;]|:\\w+=).*", Pattern.DOTALL);
    // An @ after a parameter's = belongs to that parameter's value, not to a login in front of the host.
    private static final Pattern LOGIN =
            Pattern.compile("(?<=^jdbc:oracle:\\w{1,9}:)[^@]+(?=@)|(?<=//)(?![^@]*[?;]\\w+=).*@", Pattern.DOTALL);

    public DatabaseConnection {
        if (!url.startsWith("jdbc:")) {
            throw new IllegalArgumentException(
                    "the url of a database starts with jdbc:, as in jdbc:postgresql://host:5432/database");
        }
    }

    /** The URL without its login and parameters, where a password may stand. */
    public String describe() {
        return PARAMETERS.matcher(LOGIN.matcher(url).replaceFirst("")).replaceFirst("");
    }

    /** A driver's message, made safe to show: drivers quote the URL that they were given. */
    public String withoutSecrets(String message) {
        return message.replace(url, describe());
    }

    @Override
    public void call(TableName procedure) {
        ProcedureCall.run(this, procedure);
    }

    @Override
    public Optional<SharedState> sharedState() {
        return DatabaseState.in(this);
    }

    @Override
    public String toString() {
        return describe();
    }
}
