package dev.coedpilot.bench.finish.cases;

import java.util.Locale;

/** What a case does to a declaration. */
public enum EditKind {
    RENAME_LOCAL,
    ADD_PARAMETER,
    RENAME_FUNCTION,
    MOVE_DECLARATION,
    RENAME_FIELD,
    REMOVE_PARAMETER,
    RENAME_CLASS,
    DELETE,
    RENAME_PARAMETER,
    REORDER_PARAMETERS,
    MOVE_FILE,
    RENAME_AT_USE,
    CHANGE_RESULT,
    RENAME_ENUM_CONSTANT,
    SEVERAL_PARAMETERS,
    ADD_ABSTRACT_METHOD,
    RENAME_COMPONENT,
    MAKE_ASYNC;

    public boolean isRename() {
        return name().startsWith("RENAME_");
    }

    public boolean changesParameters() {
        return this == ADD_PARAMETER
                || this == REMOVE_PARAMETER
                || this == REORDER_PARAMETERS
                || this == SEVERAL_PARAMETERS;
    }

    /** Whether rules alone can make the project build again. */
    public boolean isMechanical() {
        return isRename() || changesParameters() || this == MOVE_DECLARATION || this == MOVE_FILE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
