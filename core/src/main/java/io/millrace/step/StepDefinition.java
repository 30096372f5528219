package io.millrace.step;

import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A configured step. It sees only the tables that it is for. Any thread may call, and its problems get the step's line
 * in the config from the caller.
 */
public interface StepDefinition {
    /** When a lasting failure on a row parks its transaction rather than stopping the leg. */
    enum Parks {
        /** For a step that keeps state, which a transaction that is parked half-way would leave wrong. */
        NEVER,
        /** Under the target's {@code on-error: park}. */
        IF_WANTED,
        /** Also where the step itself calls {@link Step.Output#park}. */
        UNASKED
    }

    /** A new step for one connection's life. It is made once the leg's state can be read. */
    Step open(StepContext context);

    /**
     * The columns that its settings name. Each must be in some table; a table that has none is left alone, unless
     * {@code tables} names it. If there are none, the step is for every table.
     */
    Set<String> columns();

    /** Whether a table's column is the one that the settings mean by this name. */
    default boolean means(String name, String column) {
        return name.equals(column);
    }

    /** Whether it goes on when the source drops one of its {@link #columns}. */
    default boolean outlivesColumns() {
        return false;
    }

    /**
     * What becomes of a table, under the same name. A column whose values pass untouched keeps its very instance. Throws
     * if the step does not fit the table. May ask a server.
     */
    Table shape(Table input);

    /** The tables that it makes of these. Its {@link Step#mark} announces their loads. */
    default List<Table> addedTables(List<Table> inputs) {
        return List.of();
    }

    /** The columns, other than the key's, whose old values must come with updates and deletes. */
    default Set<String> oldValues(Table input) {
        return Set.of();
    }

    /** Whether later steps and the target get whole old rows, whatever the source sends. */
    default boolean suppliesOldRows() {
        return false;
    }

    /** The most that its output can be relied on. */
    default Fidelity fidelity() {
        return Fidelity.EXACT;
    }

    /**
     * Empty if what it lets through of the table depends on more than each row as it is now. Such a table can be neither
     * compared nor loaded in part.
     *
     * @param unrepeatable the input's columns whose values cannot be worked out again
     */
    default Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        return Optional.empty();
    }

    /** Whether what it makes of a change depends on the table's other rows, which only a load can tell it of. */
    default boolean needsLoad() {
        return false;
    }

    /** Whether it drops or masks values. No pipeline step before it may park a row or show one. */
    default boolean conceals() {
        return false;
    }

    /** The columns whose values could be worked out from what it adds or keeps. No later pipeline step may conceal them. */
    default Set<String> reveals() {
        return Set.of();
    }

    default Parks parks() {
        return Parks.IF_WANTED;
    }

    /**
     * Its settings, as far as a change to them would leave delivered rows wrong. Only a digest is stored. Empty if the
     * step may come and go freely.
     */
    Optional<String> shaping();

    /** Problems of the systems that it uses, beyond those that {@link #shape} meets. Changes nothing. */
    default List<Problem> check() {
        return List.of();
    }
}
