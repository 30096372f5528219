package io.millrace.mysql.capture;

import io.millrace.config.SourceDefinition;
import io.millrace.jdbc.log.LogAdapter;
import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.log.ShippedCapture;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.mysql.MySql;
import io.millrace.mysql.binlog.Seek;
import java.util.List;
import java.util.Optional;

/** Serves {@code log} sources whose connection is to MySQL or MariaDB, and those that read copied files. */
public final class BinlogAdapter implements LogAdapter {
    @Override
    public List<String> urlPrefixes() {
        return MySql.URL_PREFIXES;
    }

    @Override
    public SourceDefinition define(LogCapture capture) {
        capture.starts().positions().forEach(Seek::requirePosition);
        TableSelection selection = capture.selection().within(capture.connection());
        return new ServerDefinition(new LogCapture(
                capture.pipeline(),
                capture.connection(),
                selection,
                capture.starts(),
                capture.cascades(),
                capture.scratch(),
                capture.opposite(),
                capture.leases()));
    }

    @Override
    public Optional<SourceDefinition> define(ShippedCapture capture) {
        capture.starts().positions().forEach(Seek::requirePosition);
        return Optional.of(new ShippedDefinition(capture));
    }
}
