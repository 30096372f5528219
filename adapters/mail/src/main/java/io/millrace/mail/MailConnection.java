package io.millrace.mail;

import io.millrace.config.Messenger;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.files.transport.ServerAddress;
import io.millrace.problem.Problem;
import jakarta.mail.MessagingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry under {@code connections} that names a mail server. */
public record MailConnection(
        @Setting("smtp://host:port, or smtps://host:port for TLS from the start.")
        String url,

        @Setting("The sender's address.") String from,
        @Setting("The user to log in as.") @Nullable String user,

        @Setting("The user's password. It is only ever sent over TLS.") @Nullable
        Secret password,

        @Setting("A PEM file of the certificates to trust, instead of Java's own.") @Nullable
        Path caFile)
        implements Messenger {
    private static final Map<String, Integer> PORTS = Map.of("smtp", 25, "smtps", 465);

    public MailConnection {
        if (ServerAddress.of(url, PORTS).user() != null || (user == null) != (password == null)) {
            throw new IllegalArgumentException(
                    "the login is incomplete; give both user and password as keys, or neither");
        }
        Mailer.address(from);
    }

    public String describe() {
        return address().toString();
    }

    @Override
    public void requireRecipients(List<String> to) {
        if (to.isEmpty()) {
            throw new IllegalArgumentException("the mail would go to nobody; write to: [ops@example.com]");
        }
        to.forEach(Mailer::address);
    }

    @Override
    public List<Problem> probe() {
        Mailer mailer = new Mailer(this);
        try {
            mailer.visit();
            return List.of();
        } catch (MessagingException e) {
            return List.of(failure(mailer, e));
        }
    }

    @Override
    public void send(List<String> to, Bulletin bulletin) {
        Mailer mailer = new Mailer(this);
        try {
            mailer.send(
                    to,
                    bulletin.subject(),
                    bulletin.text() + "\n\nTime: " + bulletin.time() + "\n",
                    Map.of("Auto-Submitted", "auto-generated"));
        } catch (MessagingException e) {
            throw failure(mailer, e).exception(e);
        }
    }

    private static Problem failure(Mailer mailer, MessagingException cause) {
        return Problem.passing("mail-failed", mailer.describe(cause), "Check the server, the login and the addresses.");
    }

    ServerAddress address() {
        return ServerAddress.of(url, PORTS);
    }
}
