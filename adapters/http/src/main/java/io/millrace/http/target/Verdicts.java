package io.millrace.http.target;

import io.millrace.http.client.Caller;
import io.millrace.http.client.Request;
import io.millrace.http.client.Response;
import io.millrace.http.client.SoapAnswer;
import io.millrace.http.client.Statuses;
import io.millrace.messages.dispatch.Outcome;
import io.millrace.problem.Problem;
import java.util.List;

/** Tells what an answer means for the change that was sent. Any thread may call. */
record Verdicts(List<Statuses> retry, Caller caller) {
    private static final String RETRYING =
            "Nothing, if the service recovers: Millrace keeps trying. If it will never take"
                    + " this change, leave the status out of the target's 'retry'.";
    private static final String REFUSED =
            "Have the service accept it and run 'millrace resume', or set on-error: park to put such"
                    + " changes aside. If the refusal passes, add the status to 'retry'.";

    /** @param fixedPath whether the address is the same for every change */
    Outcome of(Request request, Response response, boolean soap, boolean fixedPath) {
        int status = response.status();
        // A repeated delete finds nothing.
        if (request.method().equals("DELETE") && (status == 404 || status == 410)) {
            return Outcome.DONE;
        }
        SoapAnswer answer = soap && response.body().length > 0 ? SoapAnswer.of(response) : null;
        if (answer != null && !answer.fault().isEmpty() && (status == 500 || status == 400 || response.succeeded())) {
            return ofFault(request, response, answer);
        }
        if (status == 207) {
            return new Outcome.Refused(Problem.lasting(
                    "http-refused",
                    said(request, "status 207, which may hide a failure", response.text()),
                    "Millrace cannot read a multi-status answer. Use an address at which the status tells the outcome,"
                            + " or set on-error: park to put such changes aside."));
        }
        if (response.succeeded()) {
            return answer == null || answer.meaning() == SoapAnswer.Meaning.RESULT
                    ? Outcome.DONE
                    : new Outcome.Busy(
                            Problem.passing(
                                    "not-soap",
                                    said(request, "something other than SOAP", response.text()),
                                    "Nothing, if that is a maintenance page. Otherwise check the connection's url."),
                            response.retryAfter());
        }
        String cause = said(
                request,
                "status " + status,
                answer == null || answer.fault().isEmpty() ? response.text() : answer.fault());
        // Some services limit the rate with 403, or answer 409 while a request with the same key is still at work.
        if (retried(status) || (status / 100 == 4 && !response.retryAfter().isZero())) {
            return new Outcome.Busy(Problem.passing("http-busy", cause, RETRYING), response.retryAfter());
        }
        if (status / 100 == 3) {
            String location = caller.shown(
                    response.header("Location").replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//"));
            return new Outcome.Barred(
                    Problem.lasting(
                            "http-redirected",
                            said(request, "status " + status, "It redirects to " + location),
                            "Millrace follows no redirect. Put the final address in the connection's url, or check the login."));
        }
        if (status == 401 || status == 403 || status == 407) {
            return new Outcome.Barred(
                    Problem.lasting("http-denied", cause, "Check the connection's login and its rights."));
        }
        if (status == 405 || status == 415 || ((status == 404 || status == 410) && (soap || fixedPath))) {
            return new Outcome.Barred(Problem.lasting(
                    "http-mismatch", cause, "Check the url, the path, the method, the format and any soap-version."));
        }
        return new Outcome.Refused(Problem.lasting("http-refused", cause, REFUSED));
    }

    private Outcome ofFault(Request request, Response response, SoapAnswer answer) {
        String cause = said(request, "a SOAP fault", answer.fault());
        if (answer.meaning() == SoapAnswer.Meaning.SETUP_FAULT) {
            return new Outcome.Barred(Problem.lasting(
                    "soap-fault",
                    cause,
                    "Check the connection's login and soap-version, and the target's soap action."));
        }
        if (answer.meaning() == SoapAnswer.Meaning.RECEIVER_FAULT && retried(500)) {
            return new Outcome.Busy(
                    Problem.passing("soap-fault", cause, RETRYING.replace("the status", "500 and 5xx")),
                    response.retryAfter());
        }
        return new Outcome.Refused(
                Problem.lasting(
                        "soap-fault",
                        cause,
                        "Have the service accept it and run 'millrace resume', or set on-error: park to put such changes aside."));
    }

    private boolean retried(int status) {
        return retry.stream().anyMatch(statuses -> statuses.includes(status));
    }

    private String said(Request request, String what, String detail) {
        String shown = caller.shown(detail);
        return caller.connection().describe() + " answered "
                + (request.method() + " " + request.path().replaceFirst("\\?.*", "")).strip() + " with " + what
                + (shown.isEmpty() ? "" : "\n" + shown);
    }
}
