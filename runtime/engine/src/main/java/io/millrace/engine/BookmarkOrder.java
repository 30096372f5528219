package io.millrace.engine;

import org.jspecify.annotations.Nullable;

/**
 * Asks about one leg's bookmark.
 *
 * @param point where to move it; null leaves it where it is
 * @param yes whether a move may skip or repeat changes
 */
public record BookmarkOrder(String leg, @Nullable String point, boolean yes) {}
