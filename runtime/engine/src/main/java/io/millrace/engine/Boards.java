package io.millrace.engine;

import io.millrace.configfile.Config;
import io.millrace.state.Board;
import io.millrace.state.SharedState;
import io.millrace.statestore.BoardFiles;

/** Finds a config's board, which is wherever its legs' state is. */
public final class Boards {
    private Boards() {}

    public static Board of(Config config) {
        SharedState shared = config.sharedState();
        return shared == null ? new BoardFiles(config.stateDirectory()) : shared.board();
    }
}
