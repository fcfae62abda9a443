package dev.coedpilot.server.settings;

import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.charset.Charset;

/** Reads the value of {@code encoding}. */
public final class EncodingSetting {
    /** Editors and people mean Microsoft's code pages by these names, where Java would take IBM's. */
    private static final String WINDOWS_CODE_PAGE = "^(?i)cp(874|932|949|950)$";

    private EncodingSetting() {}

    /** @throws BadInputException if Java cannot both read and write a charset of that name */
    public static Charset parse(String name) {
        Charset charset;
        try {
            charset = Charset.forName(name.replaceFirst(WINDOWS_CODE_PAGE, "MS$1"));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "encoding must name a charset, such as UTF-8, Shift_JIS or windows-1252, not \"" + name + "\"", e);
        }
        if (!charset.canEncode()) {
            throw new BadInputException("encoding must name a charset that can be written, not " + name);
        }
        return charset;
    }
}
