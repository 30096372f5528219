package io.millrace.config;

import io.millrace.problem.Problem;
import java.util.List;

/** A connection through which Millrace can tell people about itself. Any thread may call, and a call may block. */
public interface Messenger {
    /** @throws IllegalArgumentException if they do not suit this kind of connection */
    void requireRecipients(List<String> to);

    /** Every problem of reaching the server. Sends no message. */
    List<Problem> probe();

    /** Throws a problem unless the server has taken the message. */
    void send(List<String> to, Bulletin bulletin);

    /**
     * @param id the same whenever this bulletin is sent again
     * @param time when it happened, in ISO 8601
     * @param about the leg, or the pipeline or target that has had a run
     * @param event such as {@code stopped} or {@code run-completed}
     * @param recovered whether it says that the event is over
     * @param text for people, beginning with the subject
     */
    record Bulletin(
            String id, String time, String about, String event, boolean recovered, String subject, String text) {}
}
