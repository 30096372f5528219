package io.millrace.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import io.millrace.files.transport.ServerAddress;
import io.millrace.files.transport.Trust;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends plain-text mails, each on a connection of its own. Any thread may call. */
public final class Mailer {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final MailConnection server;
    private final Session session;

    /** @throws io.millrace.problem.ProblemException if the certificates cannot be read */
    public Mailer(MailConnection server) {
        this.server = server;
        this.session = Session.getInstance(properties(server));
    }

    /** @throws IllegalArgumentException unless the text is exactly one address */
    public static InternetAddress address(String written) {
        String refusal = "'" + written + "' is not a mail address; write name@example.com";
        try {
            InternetAddress address = new InternetAddress(written, true);
            if (address.isGroup() || CONTROL.matcher(written).find()) {
                throw new IllegalArgumentException(refusal);
            }
            return address;
        } catch (AddressException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }

    /** @param headers of Millrace's own making */
    public void send(List<String> recipients, String subject, String text, Map<String, String> headers)
            throws MessagingException {
        MimeMessage message = new MimeMessage(session);
        message.setFrom(server.from());
        message.setRecipients(
                Message.RecipientType.TO,
                recipients.stream().map(Mailer::address).toArray(InternetAddress[]::new));
        message.setSubject(CONTROL.matcher(subject).replaceAll(" "), UTF_8.name());
        message.setText(text, UTF_8.name());
        for (Map.Entry<String, String> header : headers.entrySet()) {
            message.setHeader(header.getKey(), header.getValue());
        }
        Transport.send(message, server.user(), password());
    }

    /** Logs in, and sends nothing. */
    void visit() throws MessagingException {
        try (Transport transport = session.getTransport("smtp")) {
            transport.connect(server.user(), password());
        }
    }

    public String describe(MessagingException failure) {
        Exception detail = failure.getNextException();
        return "mail through " + server.describe() + " failed: "
                + String.valueOf(failure.getMessage()).strip()
                + (detail == null
                        ? ""
                        : " (" + String.valueOf(detail.getMessage()).strip() + ")");
    }

    private @Nullable String password() {
        Secret password = server.password();
        return password == null ? null : password.reveal();
    }

    private static Properties properties(MailConnection server) {
        ServerAddress address = server.address();
        boolean startsWithTls = address.scheme().equals("smtps");
        Properties properties = new Properties();
        BiConsumer<String, Object> set = (key, value) -> properties.put("mail.smtp." + key, value);
        set.accept("host", address.host());
        set.accept("port", address.port());
        set.accept("connectiontimeout", ServerAddress.TIMEOUT_MILLIS);
        set.accept("timeout", ServerAddress.TIMEOUT_MILLIS);
        set.accept("ssl.enable", startsWithTls);
        set.accept("ssl.checkserveridentity", true);
        set.accept("ssl.socketFactory", Trust.of(server.caFile()).getSocketFactory());
        set.accept("socketFactory.fallback", false);
        set.accept("starttls.enable", !startsWithTls);
        set.accept("starttls.required", !startsWithTls && server.password() != null);
        return properties;
    }
}
