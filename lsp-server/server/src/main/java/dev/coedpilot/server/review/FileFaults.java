package dev.coedpilot.server.review;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words the failures of files for users. */
public final class FileFaults {
    private FileFaults() {}

    /** @param verb what could not be done */
    public static BadInputException of(String verb, Path file, IOException fault) {
        String cause = fault instanceof NoSuchFileException
                ? "there is no such file"
                : fault instanceof AccessDeniedException ? "no permission" : String.valueOf(fault.getMessage());
        return new BadInputException("cannot " + verb + " " + file + ": " + cause, fault);
    }
}
