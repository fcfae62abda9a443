package dev.coedpilot.server.finish;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.report.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Asks the user, one line for each answer. */
public final class Questions {
    static final String YES = "y";
    static final String NO = "n";
    static final String ALL = "a";
    static final String SKIP = "s";
    static final String VALUE = "v";
    static final String QUIT = "q";

    private final BufferedReader in;
    private final PrintStream out;

    public Questions(BufferedReader in, PrintStream out) {
        this.in = in;
        this.out = out;
    }

    /** @param choices what each answer does. Quitting is always one, and is what the end of the input means. */
    String choose(String question, Map<String, String> choices) {
        Map<String, String> all = new LinkedHashMap<>(choices);
        all.put(QUIT, "quit, and write what you have accepted");
        while (true) {
            String answer = line(question + " [" + String.join(",", all.keySet()) + ",?]? ")
                    .orElse(QUIT)
                    .toLowerCase(Locale.ROOT);
            String key =
                    switch (answer) {
                        case "yes", "no", "all", "skip", "value", "quit" -> answer.substring(0, 1);
                        default -> answer;
                    };
            if (all.containsKey(key)) {
                out.println();
                return key;
            }
            all.forEach((each, meaning) -> out.println(Printable.line(each + " - " + meaning)));
            out.println("? - show this help");
        }
    }

    /** Empty at the end of the input. */
    Optional<String> line(String prompt) {
        out.print(Printable.line(prompt));
        out.flush();
        try {
            return Optional.ofNullable(in.readLine()).map(String::strip);
        } catch (IOException e) {
            throw new BadInputException("cannot read the answers: " + e.getMessage() + "; nothing was written", e);
        }
    }
}
