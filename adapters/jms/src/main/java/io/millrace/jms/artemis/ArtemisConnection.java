package io.millrace.jms.artemis;

import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.jms.provider.BrokerConnection;
import io.millrace.jms.provider.JmsProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An external Artemis broker: the config's {@code broker}, or an entry under {@code connections}. */
public record ArtemisConnection(
        @Setting(
                "The broker's URL, such as tcp://host:61616; for a primary and its backup, (tcp://a:61616,tcp://b:61616).")
        String url,

        @Setting("The user to log in as.") @Nullable String user,
        @Setting("The user's password.") @Nullable Secret password,

        @Setting("A PKCS12 or JKS file of the certificates to trust. It turns TLS on.") @Nullable
        Path trustStore,

        @Setting("The trust store's password.") @Nullable Secret trustStorePassword,

        @Setting(value = "Whether what goes from capture to the targets' legs is compressed.", orElse = "false")
        boolean compress)
        implements BrokerConnection {
    private static final Pattern HOST = Pattern.compile("tcp://([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}(?=[/?,)]|$)");
    private static final Pattern LIST = Pattern.compile("\\((.*)\\)(?:\\?(.*))?");
    private static final Pattern BETWEEN_URLS = Pattern.compile(",\\s*(?=tcp://)");

    public ArtemisConnection {
        for (String one : split(url)) {
            if (!HOST.matcher(one).lookingAt() || one.chars().anyMatch(Character::isWhitespace)) {
                throw new IllegalArgumentException(
                        "write the url of an Artemis broker as tcp://host:61616, or of a pair as"
                                + " (tcp://a:61616,tcp://b:61616), with the login under 'user' and 'password'");
            }
        }
        if (trustStore == null && trustStorePassword != null) {
            throw new IllegalArgumentException("trust-store-password needs a trust-store");
        }
    }

    public ArtemisConnection(String url, @Nullable String user, @Nullable Secret password) {
        this(url, user, password, null, null, false);
    }

    static boolean isUrl(String url) {
        return url.startsWith("tcp://") || url.startsWith("(tcp://");
    }

    /** A URL for each broker, with the parameters that they share. */
    List<String> urls() {
        return split(url);
    }

    @Override
    public JmsProvider provider() {
        return new ExternalArtemis(this);
    }

    /** The hosts, without the parameters, where a key store's password may stand. */
    @Override
    public String toString() {
        return hosts(url);
    }

    static String hosts(String url) {
        return HOST.matcher(url).results().map(host -> host.group()).collect(Collectors.joining(","));
    }

    private static List<String> split(String url) {
        Matcher list = LIST.matcher(url);
        String shared = list.matches() ? list.group(2) : null;
        return BETWEEN_URLS
                .splitAsStream(list.matches() ? list.group(1) : url)
                .map(one -> shared == null ? one : one + (one.contains("?") ? "&" : "?") + shared)
                .toList();
    }
}
