package io.millrace.bench.soak;

import io.millrace.bench.soak.check.AtLeastOnce;
import io.millrace.bench.soak.check.Check;
import io.millrace.bench.soak.check.EqualRows;
import io.millrace.bench.soak.check.ExactlyOnce;
import io.millrace.bench.soak.check.FlatFiles;
import io.millrace.bench.soak.check.Inbox;
import io.millrace.bench.soak.rig.Servers;
import io.millrace.bench.soak.rig.Tally;
import io.millrace.bench.soak.source.Event;
import io.millrace.bench.soak.source.Exporter;
import io.millrace.bench.soak.source.SourceTable;
import io.millrace.bench.soak.source.Writer;
import io.millrace.jdbc.local.ScratchDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The applications around the pipelines of soak/millrace.yaml: what they write, and what each target must then hold. */
final class Business {
    private static final String JOINED =
            "SELECT o.*, c.note AS partner_note FROM orders o JOIN customers c ON c.id = o.partner";

    private final Servers servers;
    private final Map<SourceTable, Inbox> logged = new LinkedHashMap<>();
    private final SourceTable invoices;
    private final SourceTable items;
    private final Exporter exporter;
    private final List<Writer> writers = new ArrayList<>();
    private final Tally writes = new Tally();
    private final Tally changes = new Tally();
    private List<Event> earlierInvoices = List.of();

    /** Creates the tables, empty. */
    Business(Servers servers, Path drops, Path flatFiles, Random random) throws SQLException {
        this.servers = servers;
        for (String name : List.of("orders", "customers")) {
            logged.put(new SourceTable(servers.shop, name), new FlatFiles(flatFiles, name));
        }
        invoices = new SourceTable(servers.billing, "invoices");
        items = new SourceTable(servers.shop, "items");
        SourceTable parts = new SourceTable(servers.shop, "parts");
        exporter = new Exporter(parts, drops);
        for (SourceTable table : Stream.concat(logged.keySet().stream(), Stream.of(invoices, items, parts))
                .toList()) {
            table.create();
            writers.add(new Writer(table, !table.equals(parts), new Random(random.nextLong()), writes));
        }
    }

    void fill() throws SQLException {
        for (Writer writer : writers) {
            writer.fill();
        }
    }

    /** Jobs that run side by side until the end. */
    List<Job> jobs(Instant end) {
        List<Job> jobs = new ArrayList<>();
        writers.forEach(writer -> jobs.add(() -> writer.writeUntil(end)));
        jobs.add(() -> exporter.exportUntil(end, servers.postgres));
        return jobs;
    }

    /** The checks, by the target's name, of everything since the last call. No job may be running. */
    Map<String, Check> checks() throws SQLException, IOException {
        for (Writer writer : writers) {
            writer.fence();
        }
        Map<String, Check> checks = new LinkedHashMap<>();
        for (Map.Entry<SourceTable, Inbox> entry : logged.entrySet()) {
            SourceTable table = entry.getKey();
            String name = table.name();
            List<Event> events = counted("PostgreSQL log", table.takeJournal());
            checks.put("shop/dw " + name, mirror(table, servers.dw));
            checks.put("shop/mart " + name, mirror(table, servers.mart));
            checks.put("shop/audit " + name, audit(events, servers.dw, name));
            checks.put(
                    "shop/queue " + name,
                    new ExactlyOnce(events, () -> servers.artemis.consume().take("public." + name)));
            checks.put("shop/etl " + name, new ExactlyOnce(events, entry.getValue()));
        }
        checks.put("shop/dw order_facts", new EqualRows(servers.shop, JOINED, servers.dw, "SELECT * FROM order_facts"));

        List<Event> invoiced = counted("MySQL log", invoices.takeJournal());
        checks.put("billing/dw", mirror(invoices, servers.dw));
        checks.put("billing/audit", audit(invoiced, servers.mart, "invoices"));
        checks.put(
                "billing/crm",
                new AtLeastOnce(
                        invoiced,
                        earlierInvoices,
                        () -> servers.service.messages().take("billing.invoices")));
        earlierInvoices = invoiced;

        counted("triggers", items.takeJournal());
        checks.put("stock/mart", mirror(items, servers.mart));

        String exported = "SELECT id, stamp, note FROM parts";
        checks.put("drops/dw parts_audit", audit(counted("file drops", exporter.finish()), servers.dw, "parts"));
        checks.put("drops/dw parts", new EqualRows(servers.shop, exported, servers.dw, exported));
        return checks;
    }

    Tally writes() {
        return writes;
    }

    Tally changes() {
        return changes;
    }

    private List<Event> counted(String source, List<Event> events) {
        changes.add(source, events.size());
        return events;
    }

    private static Check mirror(SourceTable table, ScratchDatabase target) {
        String all = "SELECT * FROM " + table.name();
        return new EqualRows(table.database(), all, target, all);
    }

    private static Check audit(List<Event> events, ScratchDatabase target, String table) {
        return new ExactlyOnce(events, () -> Event.takeAll(target, table + "_audit", "change_sequence", "change_op"));
    }
}
