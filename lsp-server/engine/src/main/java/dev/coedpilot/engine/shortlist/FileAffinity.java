package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.workspace.FileName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How likely a file is to change along with the edited ones, judged by its path alone. */
public final class FileAffinity {
    private static final double EDITED = 1.5;
    private static final double NAMESAKE = 1.5;
    private static final double SAME_FOLDER = 1.1;
    private static final double OTHER_LANGUAGE = 0.7;
    private static final double UNFAMILIAR = 0.4;

    /** These names mostly mean copied or built code, but can be a project's own packages too, so they are not excluded. */
    private static final Pattern COPIED = Pattern.compile("(^|/)(_?vendor|third_party|dist)/");

    private final Set<String> paths = new HashSet<>();
    private final Set<String> folders = new HashSet<>();
    private final Set<String> stems = new HashSet<>();
    private final Set<String> extensions = new HashSet<>();
    private final boolean editsCopiedCode;

    public FileAffinity(List<Edit> edits) {
        for (Edit edit : edits) {
            paths.add(edit.path());
            folders.add(folder(edit.path()));
            stems.add(FileName.of(edit.path()).stem());
            extensions.add(FileName.of(edit.path()).extension());
        }
        editsCopiedCode = paths.stream().anyMatch(COPIED.asPredicate());
    }

    /** Whether it is a project's own code, the only kind that the model has seen, or of a kind that the user is editing. */
    public boolean isFamiliar(String path) {
        FileName name = FileName.of(path);
        return (name.isCode() || extensions.contains(name.extension()))
                && (editsCopiedCode || !COPIED.matcher(path).find());
    }

    double of(String path) {
        FileName name = FileName.of(path);
        if (paths.contains(path)) {
            return EDITED;
        }
        double kind = !isFamiliar(path) ? UNFAMILIAR : extensions.contains(name.extension()) ? 1 : OTHER_LANGUAGE;
        // As Order.java and OrderTest.java, or order.c and order.h.
        boolean isNamesake = stems.stream().anyMatch(stem -> name.stem().contains(stem) || stem.contains(name.stem()));
        return kind * (isNamesake ? NAMESAKE : 1) * (folders.contains(folder(path)) ? SAME_FOLDER : 1);
    }

    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
