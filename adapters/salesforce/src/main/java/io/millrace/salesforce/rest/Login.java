package io.millrace.salesforce.rest;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Secret;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.salesforce.SalesforceConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.regex.Pattern;
import org.apache.camel.component.salesforce.AuthenticationType;
import org.apache.camel.component.salesforce.SalesforceLoginConfig;
import org.apache.camel.component.salesforce.api.SalesforceException;
import org.apache.camel.support.jsse.KeyStoreParameters;

/** A connection's login in Camel's terms, and its failures in ours. */
final class Login {
    // Too many logins in an hour, and Salesforce's own faults, come with the status of a wrong secret.
    private static final Pattern PASSING =
            Pattern.compile("(?i)rate exceeded|rate_limit_exceeded|retry your request|server_error");

    private Login() {}

    static SalesforceLoginConfig of(SalesforceConnection connection) {
        SalesforceLoginConfig login = new SalesforceLoginConfig();
        login.setLoginUrl(connection.url());
        // The token goes only to the configured host, whatever the reply names.
        login.setInstanceUrl(connection.url());
        login.setClientId(connection.clientId());
        if (connection.clientSecret() != null) {
            login.setType(AuthenticationType.CLIENT_CREDENTIALS);
            login.setClientSecret(connection.clientSecret().reveal());
        } else {
            login.setType(AuthenticationType.JWT);
            login.setUserName(connection.user());
            // A claim inside the token, not an address to call.
            login.setJwtAudience(
                    connection.url().contains(".sandbox.") || connection.url().contains(".scratch.")
                            ? "https://test.salesforce.com"
                            : "https://login.salesforce.com");
            login.setKeystore(
                    keys(requireNonNull(connection.keystore()), requireNonNull(connection.keystorePassword())));
        }
        return login;
    }

    static ProblemException failure(SalesforceConnection connection, SalesforceException failure) {
        String said = failure.getErrors().isEmpty()
                ? String.valueOf(failure.getMessage())
                : failure.getErrors().get(0).getMessage();
        int status = failure.getStatusCode();

        if (status / 100 == 4 && status != 429 && !PASSING.matcher(said).find()) {
            return Problem.lasting(
                            "login-refused",
                            "Salesforce at " + connection.url() + " refused the login: " + said,
                            "Check client-id and the secret or key, and that the connected app allows this flow for its user.")
                    .exception(failure);
        }
        return Problem.passing(
                        "salesforce-unavailable",
                        "Salesforce at " + connection.url() + " cannot be reached: "
                                + (failure.getCause() == null ? said : failure.getCause()),
                        "Check the connection's url and the network. Millrace tries again.")
                .exception(failure);
    }

    private static KeyStoreParameters keys(Path file, Secret password) {
        try {
            KeyStore store =
                    KeyStore.getInstance(file.toFile(), password.reveal().toCharArray());
            int keys = 0;
            for (String alias : Collections.list(store.aliases())) {
                keys += store.getKey(alias, password.reveal().toCharArray()) == null ? 0 : 1;
            }
            if (keys != 1) {
                throw new IOException("it holds " + keys + " private keys");
            }
            KeyStoreParameters parameters = new KeyStoreParameters() {
                @Override
                public KeyStore createKeyStore() {
                    return store;
                }
            };
            parameters.setPassword(password.reveal());
            return parameters;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw Problem.lasting(
                            "keystore-unreadable",
                            "keystore " + file + " cannot be used: " + e.getMessage(),
                            "Name a JKS or PKCS12 file with one RSA key, and give its keystore-password.")
                    .exception(e);
        }
    }
}
