package io.millrace.salesforce.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Logins and their tokens. */
public final class Sessions {
    static final String USER_ID = "005000000000001AAA";

    private final Set<String> tokens = ConcurrentHashMap.newKeySet();
    private final AtomicInteger logins = new AtomicInteger();
    private volatile String orgId = "00D000000000001EAA";
    private volatile PublicKey certified;
    private volatile boolean faulty;

    public void expire() {
        tokens.clear();
    }

    public int logins() {
        return logins.get();
    }

    /** As when a sandbox is refreshed. */
    public void becomeAnotherOrg() {
        orgId = "00D000000000002EAA";
    }

    /** Logins then fail through no fault of the client's. */
    public void breakLogins() {
        faulty = true;
    }

    /** Uploads the connected app's certificate. */
    public void trust(PublicKey key) {
        certified = key;
    }

    String orgId() {
        return orgId;
    }

    boolean isValid(String token) {
        return token != null && tokens.contains(token);
    }

    Optional<String> logIn(Map<String, String> form) {
        if (faulty) {
            throw new Refusal("unknown_error", "retry your request");
        }
        boolean accepted = form.get("grant_type").equals("client_credentials")
                ? StandIn.CLIENT_ID.equals(form.get("client_id"))
                        && StandIn.CLIENT_SECRET.equals(form.get("client_secret"))
                : isSigned(form.get("assertion"));
        if (!accepted) {
            return Optional.empty();
        }
        String token = orgId + "!token" + logins.incrementAndGet();
        tokens.add(token);
        return Optional.of(token);
    }

    private boolean isSigned(String assertion) {
        int end = assertion.lastIndexOf('.');
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(certified);
            signature.update(assertion.substring(0, end).getBytes(UTF_8));
            return signature.verify(Base64.getUrlDecoder().decode(assertion.substring(end + 1)));
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
