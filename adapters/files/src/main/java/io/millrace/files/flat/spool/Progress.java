package io.millrace.files.flat.spool;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.leg.Ids;
import io.millrace.stored.StoredFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far hardening has come. With {@code renames}, it is what makes an interrupted hardening recoverable.
 *
 * @param last the latest set; number 0 before the first
 * @param stamp the latest time in a file's name, in milliseconds since 1970
 * @param files how many files each table has had
 * @param from where in the spool the changes begin that are in no set yet
 * @param renames the names due to the latest set's files, which are all complete under their hidden names
 * @param writer what sets those hidden names apart, where several processes may write
 */
public record Progress(
        ManifestName last,
        long stamp,
        Map<String, Long> files,
        long from,
        List<String> renames,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String writer) {
    static final StoredFormat<Progress> FORMAT = new StoredFormat<>("spool", 1, Progress.class);

    static Progress first() {
        return new Progress(new ManifestName(Ids.next(), 0), 0, Map.of(), 0, List.of(), null);
    }

    public Progress renamed() {
        return new Progress(last, stamp, files, from, List.of(), null);
    }

    Progress rewound() {
        return new Progress(last, stamp, files, 0, renames, writer);
    }
}
