package io.millrace.console;

import java.util.List;
import java.util.Set;

/**
 * What to watch.
 *
 * @param legs the legs whose commits are shown; empty for all
 * @param tables patterns; empty for every table
 * @param perSecond how many changes a second are shown at most; 0 for no limit
 */
public record TailOrder(Set<String> legs, List<String> tables, int perSecond) {}
