package dev.coedpilot.engine.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bodies of private keys: bare, in literals, on one line, or with their start or end cut off. */
final class KeyBlocks {
    private static final Pattern MARKER =
            Pattern.compile("-{4,5} ?(BEGIN|END) [A-Z0-9 ]{0,30}(?:PRIVATE KEY|Static key)[\\w ]{0,8}+-{4,5}");

    /** An escaped line end is passed over, so that its letter joins no run. */
    private static final Pattern RUN = Pattern.compile("\\\\[nr]|([A-Za-z0-9+/=]++)");

    /** Of a literal, its joint with the next, or a comment. */
    private static final Pattern BETWEEN_RUNS = Pattern.compile("[\\s\"'`\\\\,.;#*>()]*+");

    private static final Pattern HEADER = Pattern.compile("(?:Proc-Type|DEK-Info|Version|Comment): [^\\\\\n]{0,200}+");
    private static final int LONG_RUN = 16;
    private static final int SHORT_RUN = 4;

    private KeyBlocks() {}

    static void find(String content, Consumer<Found> found) {
        if (!content.contains("----")) {
            return;
        }
        Matcher marker = MARKER.matcher(content);
        int read = 0;
        boolean isOpen = false;
        while (marker.find()) {
            if (isOpen || marker.group(1).equals("END")) {
                body(content, read, marker.start(), isOpen).forEach(found);
            }
            isOpen = marker.group(1).equals("BEGIN");
            read = marker.end();
        }
        if (isOpen) {
            body(content, read, content.length(), true).forEach(found);
        }
    }

    /** The unbroken row of runs at one end of a stretch. Code that merely names a marker has no long run there. */
    private static List<Found> body(String content, int from, int to, boolean isAtStart) {
        List<Found> row = new ArrayList<>();
        Matcher run = RUN.matcher(content);
        Matcher header = HEADER.matcher(content);
        Matcher between = BETWEEN_RUNS.matcher(content);
        for (int read = from; run.region(read, to).find(); ) {
            if (!between.region(read, run.start()).matches()) {
                if (isAtStart) {
                    break;
                }
                row.clear();
            }
            read = header.region(run.start(), to).lookingAt() ? header.end() : run.end();
            if (read == run.end(1) && read - run.start() >= SHORT_RUN) {
                row.add(new Found(run.start(), read));
            }
        }
        List<Found> body = new ArrayList<>();
        boolean followsLongRun = false;
        for (Found each : row) {
            boolean isLong = each.end() - each.start() >= LONG_RUN && !Looks.isWords(each.in(content));
            if (isLong || followsLongRun) {
                body.add(each);
            }
            followsLongRun = isLong;
        }
        return body;
    }
}
