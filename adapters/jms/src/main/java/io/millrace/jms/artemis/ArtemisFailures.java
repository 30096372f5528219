package io.millrace.jms.artemis;

import io.millrace.jms.provider.Link;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;

/** Turns the Artemis client's exceptions into problems. */
final class ArtemisFailures {
    static final String UNAVAILABLE = "broker-unavailable";

    private ArtemisFailures() {}

    /** Returns a runtime exception unchanged if the broker is not behind it. */
    static RuntimeException explain(Exception failure, String broker) {
        if (failure instanceof ProblemException known) {
            return known;
        }
        ActiveMQException deepest = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            deepest = cause instanceof ActiveMQException artemis ? artemis : deepest;
        }
        if (deepest != null) {
            return problem(deepest.getType(), String.valueOf(deepest.getMessage()), broker)
                    .exception(failure);
        }
        return failure instanceof RuntimeException other
                ? other
                : problem(ActiveMQExceptionType.GENERIC_EXCEPTION, String.valueOf(failure.getMessage()), broker)
                        .exception(failure);
    }

    private static Problem problem(ActiveMQExceptionType type, String detail, String broker) {
        return switch (type) {
            case MAX_CONSUMER_LIMIT_EXCEEDED -> Link.standby("another process owns this leg on " + broker);
            case SECURITY_EXCEPTION ->
                Problem.lasting(
                        "broker-refused",
                        broker + " refused the login or a right\n" + detail,
                        "Check the broker's 'user' and 'password', and grant the rights that 'millrace plan' prints.");
            case ADDRESS_FULL ->
                Problem.passing(
                        "broker-full",
                        broker + " takes no more messages: its disk or an address is full",
                        "Free space on the broker's disk, or let the targets and consumers catch up. Nothing is lost meanwhile.");
            default ->
                Problem.passing(
                        UNAVAILABLE,
                        broker + " cannot be reached, or failed\n" + detail,
                        "Check that the broker is running, and its URL and TLS settings.");
        };
    }
}
