package io.millrace.alert;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Checkpoints;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.expressions.Expression;
import io.millrace.leg.Sink;
import io.millrace.mail.MailConnection;
import io.millrace.mail.Mailer;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.dispatch.Outcome;
import io.millrace.messages.dispatch.Pace;
import io.millrace.messages.settings.BodyFormat;
import io.millrace.messages.settings.MessageSettings;
import io.millrace.messages.settings.Per;
import io.millrace.messages.settings.RouteSettings;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** Sends each alert as a mail, one at a time. */
record MailTarget(MailConnection server, Wording wording, TargetRole role, Checkpoints checkpoints)
        implements TargetDefinition {
    private static final int FIRST_LASTING_REPLY = 500;

    private record EachChange(
            Per per,
            @Nullable BodyFormat format,
            List<RouteSettings> routes,
            @Nullable Path xslt,
            @Nullable Path xsd,
            Map<String, Expression> body)
            implements MessageSettings {}

    @Override
    public Sink sink() {
        EachChange cutting = new EachChange(Per.CHANGE, null, List.of(), null, null, wording.body());
        return checkpoints.sink(new Dispatcher(cutting, role, new Pace(1), () -> {
            Mailer mailer = new Mailer(server);
            return draft ->
                    call(mailer, requireNonNull(draft.first().orElseThrow().row()));
        }));
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        return Stream.concat(checkpoints.check().stream(), server.probe().stream())
                .toList();
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return checkpoints.plan();
    }

    @Override
    public String describe() {
        return server.describe();
    }

    @Override
    public List<String> remove() {
        return checkpoints.remove();
    }

    private Supplier<Outcome> call(Mailer mailer, Row alert) {
        return () -> {
            try {
                mailer.send(
                        List.of(wording.field(alert, Wording.TO)),
                        wording.field(alert, Wording.SUBJECT),
                        wording.field(alert, Wording.TEXT),
                        Map.of(
                                "Auto-Submitted",
                                "auto-generated",
                                "Millrace-Alert-Id",
                                wording.field(alert, Wording.ID)));
                return Outcome.DONE;
            } catch (IllegalArgumentException e) {
                return refused("the alert's 'to' is not one mail address");
            } catch (MessagingException e) {
                return outcome(e, mailer.describe(e));
            }
        };
    }

    static Outcome outcome(MessagingException failure, String cause) {
        if (failure.getNextException() instanceof SMTPAddressFailedException recipient
                && recipient.getReturnCode() >= FIRST_LASTING_REPLY) {
            return refused(cause);
        }
        if ((failure instanceof AuthenticationFailedException && !isPassingLogin(failure))
                || (failure instanceof SMTPSendFailedException send && send.getReturnCode() >= FIRST_LASTING_REPLY)) {
            return new Outcome.Barred(
                    Problem.lasting("mail-denied", cause, "Check the connection's login and its 'from'."));
        }
        return new Outcome.Busy(
                Problem.passing("mail-failed", cause, "Nothing, if the server recovers: Millrace keeps trying."),
                Duration.ZERO);
    }

    /** The client has one exception for a wrong password, a reply that says to try later, and a broken connection. */
    private static boolean isPassingLogin(MessagingException failure) {
        String reply = String.valueOf(failure.getMessage());
        return failure.getNextException() != null || reply.startsWith("4") || reply.startsWith("[EOF]");
    }

    private static Outcome refused(String cause) {
        return new Outcome.Refused(Problem.lasting(
                "mail-refused", cause, "Correct the target's 'to', or set on-error: park to put such alerts aside."));
    }
}
