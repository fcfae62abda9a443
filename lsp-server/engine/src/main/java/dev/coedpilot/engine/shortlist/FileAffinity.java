package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.workspace.FileName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How likely a file is to change along with the edited ones, judged by its path alone. */
final class FileAffinity {

    private static final double EDITED = 1.5;
    private static final double NAMESAKE = 1.5;
    private static final double SAME_FOLDER = 1.1;
    private static final double OTHER_LANGUAGE = 0.7;
    private static final double NOT_CODE = 0.4;

    private final Set<String> paths = new HashSet<>();
    private final Set<String> folders = new HashSet<>();
    private final Set<String> stems = new HashSet<>();
    private final Set<String> extensions = new HashSet<>();

    FileAffinity(List<Edit> edits) {
        for (Edit edit : edits) {
            paths.add(edit.path());
            folders.add(folder(edit.path()));
            stems.add(FileName.of(edit.path()).stem());
            extensions.add(FileName.of(edit.path()).extension());
        }
    }

    double of(String path) {
        FileName name = FileName.of(path);
        if (paths.contains(path)) {
            return EDITED;
        }
        double language = extensions.contains(name.extension()) ? 1 : name.isCode() ? OTHER_LANGUAGE : NOT_CODE;
        // As Order.java and OrderTest.java, or order.c and order.h.
        boolean isNamesake = stems.stream().anyMatch(stem -> name.stem().contains(stem) || stem.contains(name.stem()));
        return language * (isNamesake ? NAMESAKE : 1) * (folders.contains(folder(path)) ? SAME_FOLDER : 1);
    }

    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
