package io.millrace.state;

import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A place outside this machine for copies of state, from which another process can go on. Any thread may call. */
public interface SharedState {
    /** Ends the fix of a problem that a takeover meets where state is not shared. */
    String ADVICE =
            "To let another machine take over, set 'state: {connection: NAME}' for all, and start the last owner first.";

    /** A connection's settings that can name such a place. */
    interface Place {
        /** Empty if this kind of database cannot tell a frozen process from a live one. */
        Optional<SharedState> sharedState();
    }

    /**
     * Shuts out whoever had the vault before. Fails with {@link io.millrace.leg.Standby} while that one lives.
     *
     * @param name stored, so it must be the same in every process
     */
    Vault claim(String name);

    Board board();

    /** A few words for reports, with no secret. */
    String describe();

    /** Every problem of login and rights. Changes nothing. */
    List<Problem> check();

    /** The statements that make what is missing. Changes nothing. */
    List<String> plan();

    /** Empties a vault. Returns a line if it held anything. */
    default List<String> remove(String name) {
        try (Vault vault = claim(name)) {
            Set<String> items = Set.copyOf(vault.sizes().keySet());
            items.forEach(vault::delete);
            vault.commit();
            return items.isEmpty() ? List.of() : List.of("the shared copy of " + name);
        }
    }
}
