package dev.coedpilot.engine.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's new content, which lies beside it until it takes its place. Its name has the id of the process that writes. */
public record StagedCopy(Path file) {
    private static final String PREFIX = ".coedpilot-";
    private static final String SUFFIX = ".tmp";
    private static final Pattern NAME =
            Pattern.compile(Pattern.quote(PREFIX) + "(\\d{1,18})-\\d+" + Pattern.quote(SUFFIX));

    /** An empty one. */
    public static StagedCopy beside(Path original) throws IOException {
        return new StagedCopy(Files.createTempFile(
                original.getParent(), PREFIX + ProcessHandle.current().pid() + "-", SUFFIX));
    }

    static boolean isOne(Path file) {
        String name = file.getFileName().toString();
        return name.startsWith(PREFIX) && name.endsWith(SUFFIX);
    }

    /** Whether the process that wrote it is gone. */
    public boolean isAbandoned() {
        Matcher name = NAME.matcher(file.getFileName().toString());
        return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
    }
}
