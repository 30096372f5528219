package io.millrace.salesforce.target;

import io.millrace.problem.Problem;
import java.util.Set;

/** Why one record was not saved, in Salesforce's words or in ours. */
record Refusal(String code, String message) {
    private static final String UNFIT = "value-does-not-fit";
    private static final String LOCKED = "UNABLE_TO_LOCK_ROW";
    private static final Set<String> PASSING =
            Set.of(LOCKED, "REQUEST_RUNNING_TOO_LONG", "SERVER_UNAVAILABLE", "STORAGE_LIMIT_EXCEEDED");

    static Refusal unfit(String message) {
        return new Refusal(UNFIT, message);
    }

    /** A trigger or a flow that meets a locked record tells of it under a code of its own. */
    boolean passes() {
        return PASSING.contains(code) || message.contains(LOCKED);
    }

    boolean lacksParent() {
        return message.startsWith("Foreign key external ID");
    }

    boolean lacksField() {
        return code.equals("REQUIRED_FIELD_MISSING");
    }

    Problem problem(String place) {
        if (passes()) {
            return Problem.passing(
                    "salesforce-busy",
                    place + ": " + code + " " + message,
                    "Nothing, if it passes. Millrace tries again.");
        }
        String park = ", and run 'millrace resume'. 'on-error: park' sets such rows aside.";
        return code.equals(UNFIT)
                ? Problem.lasting(UNFIT, place + ": " + message, "Convert the value in a step" + park)
                : Problem.lasting(
                        "record-refused",
                        place + ": " + code + " " + message,
                        "Mend the org, or the value in a step" + park);
    }
}
