package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.go.Packages.Import;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Channel;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Pointer;
import dev.coedpilot.syntax.go.Type.Sequence;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Writes types as a file would, with the imports that it has. */
record Spelling(Program program, SourceFile file) {
    /** Empty if a part is unknown, or is in a package that the file does not import. */
    Optional<String> of(Type type) {
        List<String> parts = new ArrayList<>();
        for (Type part : type.parts()) {
            Optional<String> text = of(part);
            if (text.isEmpty()) {
                return text;
            }
            parts.add(text.get());
        }
        String arguments = parts.isEmpty() ? "" : "[" + String.join(", ", parts) + "]";
        if (type instanceof Basic basic) {
            return Optional.of(basic.name().equals("uint8") ? "byte" : basic.name());
        } else if (type instanceof Variable variable) {
            return Optional.of(variable.declaration().name());
        } else if (type instanceof External external) {
            return qualifier(each -> each.path().equals(external.path()))
                    .map(qualifier -> qualifier + external.name() + arguments);
        } else if (type instanceof Named named) {
            PackageId home = program.packages.of(named.declaration().file());
            return (home.equals(program.packages.of(file))
                            ? Optional.of("")
                            : qualifier(each -> each.folder().equals(Optional.of(home.folder()))))
                    .map(qualifier -> qualifier + named.declaration().name() + arguments);
        } else if (type instanceof Pointer) {
            return Optional.of("*" + parts.get(0));
        } else if (type instanceof Sequence sequence && sequence.length().matches("\\d*")) {
            return Optional.of("[" + sequence.length() + "]" + parts.get(0));
        } else if (type instanceof Mapping) {
            return Optional.of("map[" + parts.get(0) + "]" + parts.get(1));
        } else if (type instanceof Channel channel) {
            return Optional.of(channel.keyword() + " " + parts.get(0));
        }
        return type instanceof Func function ? Optional.of(function(function, parts)) : Optional.empty();
    }

    private static String function(Func function, List<String> parts) {
        int count = function.parameters().size();
        if (function.isVariadic()) {
            parts.set(count - 1, "..." + parts.get(count - 1).substring("[]".length()));
        }
        String results = String.join(", ", parts.subList(count, parts.size()));
        return ("func(" + String.join(", ", parts.subList(0, count)) + ") "
                        + (function.results().size() > 1 ? "(" + results + ")" : results))
                .strip();
    }

    private Optional<String> qualifier(Predicate<Import> isWanted) {
        return program.packages.imports(file).stream()
                .filter(each -> isWanted.test(each) && !each.name().equals("_"))
                .findFirst()
                .map(each -> each.name().equals(".") ? "" : each.name() + ".");
    }
}
