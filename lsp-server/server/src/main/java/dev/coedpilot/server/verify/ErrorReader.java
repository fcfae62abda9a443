package dev.coedpilot.server.verify;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the errors that compilers, type checkers and build tools print. Warnings and notes are none. */
final class ErrorReader {
    private static final int MAX_LINE_LENGTH = 2000;
    private static final int MAX_MESSAGE_LINES = 12;

    /** Colours and cursor moves, and the links that some terminals show. */
    private static final Pattern ESCAPE =
            Pattern.compile("\u001B(\\[[0-?]*[ -/]*[@-~]|\\][^\u0007\u001B]*(\u0007|\u001B\\\\))");

    private static final String MAVEN = "[ERROR] ";
    private static final String PATH = "(?<path>(?:file:/++)?(?:[A-Za-z]:)?[^:\\s][^:]*?\\.\\w+)";
    private static final String LINE = "(?<line>\\d{1,9})";
    private static final String MESSAGE = "(?<message>.*)";

    private static final List<Pattern> FORMS = Stream.of(
                    // Maven
                    "\\[ERROR\\] " + PATH + ":\\[" + LINE + "(?:,\\d+)?\\] (?:error: )?" + MESSAGE,
                    // javac, also under Gradle; mypy; cargo's short form
                    "(?:\\[ERROR\\])?\\s*" + PATH + ":" + LINE + "(?::\\d+){0,3}: (?:fatal )?error(?:\\[\\w+\\])?: "
                            + MESSAGE,
                    // Kotlin under Gradle
                    "e: " + PATH + ":" + LINE + ":\\d+ " + MESSAGE,
                    // tsc
                    PATH + "\\(" + LINE + ",\\d+\\): error " + MESSAGE,
                    // tsc --pretty, and pyright
                    "\\s*" + PATH + ":" + LINE + ":\\d+ - error:? " + MESSAGE,
                    // go, which prints no warnings
                    "(?:vet: )?" + PATH + "(?<=\\.go):" + LINE + "(?::\\d+)?: " + MESSAGE)
            .map(Pattern::compile)
            .toList();

    private static final Pattern CARGO_MESSAGE = Pattern.compile("error(?:\\[\\w+\\])?: " + MESSAGE);
    private static final Pattern CARGO_PLACE = Pattern.compile("\\s*--> " + PATH + ":" + LINE + ":\\d+");

    /** It points into the line above, which repeats the source. */
    private static final Pattern CARET = Pattern.compile("\\s*\\^[~^]*\\s*");

    /** Any of the forms, also as a warning or a note. */
    private static final Pattern OTHER_FINDING = Pattern.compile("\\.\\w+:\\d+(:\\d+)?( -|:) ");

    private ErrorReader() {}

    static List<String> plainLines(String output) {
        return output.lines()
                .map(line -> ESCAPE.matcher(line).replaceAll("").replace('\u00A0', ' '))
                .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
                .toList();
    }

    /** Each once, though Maven and Gradle print them twice. */
    static List<CompilerError> read(List<String> lines) {
        Set<CompilerError> errors = new LinkedHashSet<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (!line.contains(":")) {
                continue;
            }
            Optional<Matcher> head = FORMS.stream()
                    .map(form -> form.matcher(line))
                    .filter(Matcher::matches)
                    .findFirst();
            Matcher cargo = CARGO_MESSAGE.matcher(line);
            if (head.isPresent()) {
                errors.add(error(head.get(), head.get().group("message") + details(lines, index)));
            } else if (cargo.matches() && index + 1 < lines.size()) {
                Matcher place = CARGO_PLACE.matcher(lines.get(index + 1));
                if (place.matches()) {
                    errors.add(error(place, cargo.group("message")));
                }
            }
        }
        return List.copyOf(errors);
    }

    private static CompilerError error(Matcher place, String message) {
        // Line 0 stands for the whole file.
        int line = Math.max(Integer.parseInt(place.group("line")) - 1, 0);
        return new CompilerError(place.group("path"), line, message.strip());
    }

    /**
     * The deeper lines that follow an error's first, where javac names the symbol. The source line and the class
     * around it are left out, as their names are not what the error is about.
     */
    private static String details(List<String> lines, int head) {
        int depth = depth(lines.get(head));
        StringBuilder details = new StringBuilder();
        for (int index = head + 1; index < Math.min(lines.size(), head + MAX_MESSAGE_LINES); index++) {
            String line = withoutPrefix(lines.get(index)).strip();
            if (index + 1 < lines.size()
                    && CARET.matcher(withoutPrefix(lines.get(index + 1))).matches()) {
                index++;
            } else if (line.isEmpty()
                    || depth(lines.get(index)) <= depth
                    || OTHER_FINDING.matcher(line).find()) {
                break;
            } else if (!line.startsWith("location:")) {
                details.append('\n').append(line.replaceAll("\\s+", " "));
            }
        }
        return details.toString();
    }

    private static int depth(String line) {
        String own = withoutPrefix(line);
        return own.length() - own.stripLeading().length();
    }

    private static String withoutPrefix(String line) {
        return line.startsWith(MAVEN) ? line.substring(MAVEN.length()) : line;
    }
}
