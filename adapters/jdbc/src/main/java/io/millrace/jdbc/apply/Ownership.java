package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.jdbc.ownership.Locks;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A sink's hold on its target, which keeps other processes from delivering to it. */
final class Ownership {
    private final DatabaseTarget target;
    private Leases.@Nullable Lease lease;
    private Sharing.@Nullable Joint joint;

    Ownership(DatabaseTarget target) {
        this.target = target;
    }

    void take() {
        Locks locks = target.dialect().locks(target.connection()).orElse(null);
        if (locks == null) {
            return;
        }
        TargetRole role = target.role();
        String schema = target.settings().schema();
        String name = "target " + role.target() + " of ";
        String place = schema == null ? "" : " in schema " + schema;
        if (role.origin().named()
                && role.origin().twoWay() == null
                && (target.settings().sharesTables() || role.load() == LoadMode.MERGE)) {
            joint = target.sharing()
                    .keepTogether(
                            locks, name + "all sources of " + role.origin().entry() + place);
        }
        lease = target.sharing().leases(locks).take(name + role.pipeline() + place);
    }

    /** Lets the next owner end the session. */
    void enlist(Session session) throws SQLException {
        if (lease != null) {
            lease.enlist(session.connection());
        }
    }

    void enlistSecond(Session session) throws SQLException {
        if (lease != null) {
            lease.enlistSecond(session.connection());
        }
    }

    void requireUnbroken() {
        if (joint != null) {
            joint.requireUnbroken();
        }
    }

    /** Other sources go on using the session, so this leg's next owner must not end it. */
    void discharge(Sharing.Lease shared) {
        if (lease != null && target.role().origin().named()) {
            try (Session.Watch unused = shared.turn()) {
                lease.discharge(shared.session().connection());
            } catch (SQLException e) {
                // A session that fails here is of no use to the others either.
            }
        }
    }

    void release() {
        if (lease != null) {
            lease.close();
        }
        if (joint != null) {
            joint.leave();
            joint = null;
        }
    }
}
