package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** A language that has a checker, with the bits of it that the edits write. */
public enum Dialect {
    JAVA("java", "int %s", "System.out.println(\"checkpoint\");", "//"),
    GO("go", "%s int", "println(\"checkpoint\")", "//"),
    PYTHON("py", "%s: int", "print(\"checkpoint\")", "#"),
    TYPESCRIPT("tsx?", "%s: number", "Date.now();", "//");

    private final String extensions;
    private final String parameter;
    private final String statement;
    private final String commentMark;

    Dialect(String extensions, String parameter, String statement, String commentMark) {
        this.extensions = extensions;
        this.parameter = parameter;
        this.statement = statement;
        this.commentMark = commentMark;
    }

    /** The one with the most files. */
    public static Dialect of(Map<String, Text> files) {
        return Stream.of(values())
                .filter(dialect -> files.keySet().stream().anyMatch(dialect::isOf))
                .max(Comparator.comparingLong(
                        dialect -> files.keySet().stream().filter(dialect::isOf).count()))
                .orElseThrow(() -> new BadInputException("the project has no Java, Go, Python or TypeScript"));
    }

    public boolean isOf(String path) {
        return FileName.of(path).extension().matches(extensions);
    }

    String numberParameter(String name) {
        return parameter.replace("%s", name);
    }

    String harmlessStatement() {
        return statement;
    }

    String comment(String text) {
        return commentMark + " " + text;
    }

    /** A local that stands in for a parameter. */
    String local(String name, String type) {
        return switch (this) {
            case JAVA -> type + " " + name + " = " + javaZero(type) + ";";
            case GO -> "var " + name + " " + type;
            case PYTHON -> name + (type.isEmpty() ? "" : ": " + type) + " = globals()[\"DEFAULT\"]";
            case TYPESCRIPT -> "let " + name + " = undefined as unknown as " + (type.isEmpty() ? "any" : type) + ";";
        };
    }

    private static String javaZero(String type) {
        return type.equals("boolean") ? "false" : type.matches("byte|short|char|int|long|float|double") ? "0" : "null";
    }
}
