package dev.coedpilot.bench.speed;

import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Renames of a project's functions. Commits hold too few edits that earn a pattern's flag to time those well. */
final class Renames {
    private static final Pattern CALL = Pattern.compile("\\b([A-Za-z_]\\w{5,})\\(");
    private static final int LEAST_CALLS = 3;
    private static final int MOST_CALLS = 20;

    private Renames() {}

    /** Each changes the one declaration of a random function that has some calls. */
    static List<CommitHunk> in(Snapshot project, int count) {
        Map<String, Integer> calls = new HashMap<>();
        Map<String, List<CommitHunk>> renames = new TreeMap<>();
        project.files().forEach((path, text) -> {
            for (int number = 0; number < text.size() && FileName.of(path).isCode(); number++) {
                String line = text.line(number);
                for (Matcher call = CALL.matcher(line); call.find(); ) {
                    if (Layout.isDeclarationOf(call.group(1), line)) {
                        String renamed = line.substring(0, call.end(1)) + "Anew" + line.substring(call.end(1));
                        renames.computeIfAbsent(call.group(1), name -> new ArrayList<>())
                                .add(new CommitHunk(
                                        new Place(path, new LineRange(number, number + 1)), List.of(renamed)));
                    } else {
                        calls.merge(call.group(1), 1, Integer::sum);
                    }
                }
            }
        });
        List<CommitHunk> fitting = new ArrayList<>();
        renames.forEach((name, declarations) -> {
            int used = calls.getOrDefault(name, 0);
            if (declarations.size() == 1 && used >= LEAST_CALLS && used <= MOST_CALLS) {
                fitting.addAll(declarations);
            }
        });
        Collections.shuffle(fitting, new Random(0));
        return fitting.subList(0, Math.min(count, fitting.size()));
    }
}
