package io.millrace.console.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.millrace.config.Secret;
import io.millrace.configfile.ConsoleSettings;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads the certificate and the key with which the console proves itself. */
final class ServerKeys {
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private ServerKeys() {}

    static SSLContext read(ConsoleSettings.Tls settings) {
        Path file = settings.keyStore();
        Secret secret = settings.keyStorePassword();
        char[] password = secret == null ? new char[0] : secret.reveal().toCharArray();
        try {
            KeyStore store = file == null
                    ? fromPem(requireNonNull(settings.certificate()), requireNonNull(settings.key()), password)
                    : fromKeyStore(file, password);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            String files = file == null ? settings.certificate() + " and " + settings.key() : file.toString();
            throw Problem.lasting(
                            "unusable-keys",
                            "the console cannot use " + files + ": "
                                    + (e instanceof NoSuchFileException ? "there is no file " : "") + e.getMessage(),
                            file == null
                                    ? "Name a PEM certificate and its key. To convert a key to unencrypted PKCS #8: openssl pkey -in old.key -out new.key"
                                    : "Check the path and key-store-password.")
                    .exception(e);
        }
    }

    private static KeyStore fromKeyStore(Path file, char[] password) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return store;
            }
        }
        throw new GeneralSecurityException("it holds no private key");
    }

    private static KeyStore fromPem(Path certificate, Path key, char[] password)
            throws GeneralSecurityException, IOException {
        Certificate[] chain;
        try (InputStream in = Files.newInputStream(certificate)) {
            chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(in)
                    .toArray(Certificate[]::new);
        }
        Matcher text = PRIVATE_KEY.matcher(Files.readString(key, ISO_8859_1));
        if (chain.length == 0 || !text.find()) {
            throw new GeneralSecurityException(
                    chain.length == 0 ? "there is no certificate" : "the key does not start with BEGIN PRIVATE KEY");
        }
        PublicKey own = chain[0].getPublicKey();
        PrivateKey secret = KeyFactory.getInstance(own.getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(text.group(1))));
        requirePair(secret, own);
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setKeyEntry("console", secret, password, chain);
        return store;
    }

    /** Otherwise every handshake would fail, with no word of why. */
    private static void requirePair(PrivateKey secret, PublicKey own) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(own.getAlgorithm(), own.getAlgorithm()));
        signature.initSign(secret);
        byte[] proof = signature.sign();
        signature.initVerify(own);
        if (!signature.verify(proof)) {
            throw new GeneralSecurityException("the key is not that of the first certificate");
        }
    }
}
