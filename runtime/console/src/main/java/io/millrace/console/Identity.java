package io.millrace.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.UUID;

/**
 * Who a running process is.
 *
 * @param id the same however it is reached
 * @param place where a person finds it
 */
record Identity(String id, String place, Set<String> legs) {
    static Identity of(long pid, Secret token, Set<String> legs, String host) {
        return new Identity(
                UUID.nameUUIDFromBytes(token.reveal().getBytes(UTF_8)).toString(),
                "process " + pid + " on " + host,
                legs);
    }

    static String localHost() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "a machine with no name";
        }
    }
}
