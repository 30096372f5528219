package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.compare.TableResult;
import io.millrace.model.TablePattern;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonReportTest {
    @Test
    void namesAMistypedTableAmongOthersThatWereCompared() {
        ComparisonReport report = new ComparisonReport(true);
        report.add(new TableResult(
                "p",
                "dw",
                "public.orders",
                "public.orders",
                TableResult.Verdict.EQUAL,
                1,
                0,
                0,
                0,
                true,
                List.of(),
                List.of(),
                List.of(),
                null));
        TablePattern mistyped = TablePattern.parse("custmers");

        assertThat(report.unmatched(List.of(TablePattern.parse("orders"), mistyped)))
                .containsExactly(mistyped);
    }
}
