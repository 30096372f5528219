package io.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.config.Messenger;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.problem.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry under {@code connections} that names a REST or SOAP service. */
public record HttpConnection(
        @Setting("Where the service is, such as https://crm.example.com/api. Paths are added to it.")
        Secret url,

        @Setting("The user, for basic authentication.") @Nullable
        String user,

        @Setting("The user's password.") @Nullable Secret password,
        @Setting("A bearer token.") @Nullable Secret token,

        @Setting("How to get tokens by OAuth 2 client credentials.") @Nullable
        OAuth oauth,

        @Setting("Headers for every request, such as an API key.")
        Map<String, Secret> headers,

        @Setting("A PEM file of the certificates to trust, instead of Java's own.") @Nullable
        Path caFile,

        @Setting("A PKCS #12 or JKS file with the client's key and certificate, for mutual TLS.") @Nullable
        Path keyStore,

        @Setting("The key store's password.") @Nullable Secret keyStorePassword,

        @Setting(value = "How long to wait for an answer.", orElse = "30s")
        Duration timeout,

        @Setting(value = "The version of SOAP that the service speaks: 1.1 or 1.2.", orElse = "1.1")
        SoapVersion soapVersion,

        @Setting("The service's WSDL, for lookups. Left out: it is asked for with ?wsdl.") @Nullable
        Path wsdl)
        implements Messenger {

    /** A client's registration with an authorization server. */
    public record OAuth(
            @Setting("Where tokens are issued.") String tokenUrl,
            @Setting("The client's id.") String clientId,

            @Setting("The client's secret. Left out: the key store alone proves the client.") @Nullable
            Secret clientSecret,

            @Setting("The scopes to ask for, separated by spaces.") @Nullable
            String scope,

            @Setting("Further fields of the token request, such as audience.")
            Map<String, String> parameters,

            @Setting(value = "Whether the id and the secret go in the header or in the form.", orElse = "header")
            SecretIn secretIn) {
        public enum SecretIn {
            HEADER,
            FORM
        }

        public OAuth {
            Addresses.parse(tokenUrl);
        }
    }

    public HttpConnection {
        boolean secure = Addresses.parse(url.reveal()).getScheme().equalsIgnoreCase("https");
        if (Stream.of(user, token, oauth).filter(Objects::nonNull).count() > 1) {
            throw new IllegalArgumentException(
                    "there is more than one way to log in; keep one of user, token and oauth");
        }
        if (user == null ? password != null : user.contains(":")) {
            throw new IllegalArgumentException("a password needs a user, whose name has no colon");
        }
        if (!secure && (caFile != null || keyStore != null)) {
            throw new IllegalArgumentException(
                    "ca-file and key-store are settings of TLS; start the url with https://");
        }
        if (timeout.isZero()) {
            throw new IllegalArgumentException("the timeout is 0; write one such as 30s");
        }
        if (token != null) {
            Headers.require("Authorization", token.reveal());
        }
        headers.forEach((name, value) -> Headers.require(name, value.reveal()));
    }

    @Override
    public void requireRecipients(List<String> to) {
        if (!to.isEmpty()) {
            throw new IllegalArgumentException("a webhook goes to its connection's URL; leave 'to' out");
        }
    }

    @Override
    public List<Problem> probe() {
        return new Caller(this).check();
    }

    @Override
    public void send(List<String> to, Bulletin bulletin) {
        byte[] body = new ObjectMapper().valueToTree(bulletin).toString().getBytes(UTF_8);
        Caller caller = new Caller(this);
        Response response = caller.call(Request.of("POST", "", "application/json", body));
        if (!response.succeeded()) {
            throw Problem.passing(
                            "webhook-failed",
                            describe() + " answered " + response.status() + ": " + caller.shown(response.text()),
                            "Check the connection's URL and login.")
                    .exception();
        }
    }

    /** Only the scheme, the host and the port: a webhook's path is its password. */
    public String describe() {
        return Addresses.origin(Addresses.parse(url.reveal()));
    }
}
