package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.secrets.Secrets;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.ParametersChanged;
import dev.coedpilot.engine.symbols.diff.ProjectDiff;
import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.text.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a call should pass for a new parameter. */
final class NewArguments {
    private static final Pattern QUALIFIER = Pattern.compile("\\w+\\.(?=\\w)|\\s+");

    private final Codebase now;
    private final Fixer fixer;
    private final ParametersChanged change;
    private final PendingCalls calls;
    private final Map<String, String> given;
    private final List<Declaration> gaining;
    private final boolean mayHaveExamples;
    private final Map<String, Boolean> isOneArgument = new HashMap<>();
    private final Map<String, Boolean> isSecret = new HashMap<>();
    private @Nullable List<CallSite> examples;

    /**
     * @param given the user's values, by the parameters' names
     * @param gaining the overrides that get the new parameters in this same change
     */
    NewArguments(
            ProjectDiff diff,
            Fixer fixer,
            ParametersChanged change,
            PendingCalls calls,
            Map<String, String> given,
            List<Declaration> gaining) {
        this.fixer = fixer;
        this.change = change;
        this.calls = calls;
        this.given = given;
        this.gaining = gaining;
        now = diff.now();
        Declaration function = change.now();
        String name = function.named().name();
        mayHaveExamples = diff.writtenWith(function.file().language(), name).stream()
                .flatMap(file -> file.names(name).stream().map(node -> new Use(file, node.span(), Use.Role.CALL)))
                .flatMap(use -> CallSite.of(use).stream())
                .anyMatch(calls::isEdited);
    }

    /** @param isNeeded if not, the call gets only a value that the user has given */
    Optional<Carried> at(CallSite site, Parameter parameter, boolean isNeeded) {
        Optional<String> value = Optional.ofNullable(given.get(parameter.name()));
        if (!isNeeded && value.isEmpty()) {
            return Optional.empty();
        }
        Position here = site.position();
        Position declared =
                new Position(change.now().file(), change.now().node().start());
        return inScope(site, parameter)
                .map(code -> new Carried(code, List.of()))
                .or(() -> value.isPresent()
                        ? value.filter(code -> isOneArgument.computeIfAbsent(code, unused -> isOneArgument(code, site)))
                                .flatMap(code ->
                                        fixer.carry(code, here, here).or(() -> fixer.carry(code, declared, here)))
                        : fromOtherCalls(site, parameter));
    }

    /** Whether a value, as the only thing between a call's brackets, is one argument and nothing more. */
    private boolean isOneArgument(String code, CallSite site) {
        Span list = site.call().list();
        String content = new StringBuilder(site.file().content())
                .replace(list.start(), list.end(), code)
                .toString();
        SourceFile probe = new SourceFile(site.file().path(), site.file().language(), Text.of(content));
        return CallSite.of(new Use(probe, site.use().name(), Use.Role.CALL))
                .map(CallSite::arguments)
                .filter(arguments -> arguments.size() == 1
                        && probe.content(arguments.get(0).value()).equals(code))
                .isPresent();
    }

    private Optional<String> inScope(CallSite site, Parameter parameter) {
        if (!parameter.name().isEmpty()
                && gaining.stream()
                        .anyMatch(member -> member.file().equals(site.file())
                                && member.node().span().contains(site.use().name()))) {
            return Optional.of(parameter.name());
        }
        return now
                .resolver(site.file().language())
                .valuesAt(site.file(), site.position().offset())
                .stream()
                .filter(value -> value.name().equals(parameter.name()) && fits(value.type(), parameter.type()))
                .map(Resolver.Value::code)
                .findFirst();
    }

    private boolean fits(String type, String wanted) {
        return (type.isEmpty() || wanted.isEmpty())
                ? !fixer.hasExactSignatures()
                : QUALIFIER
                        .matcher(type)
                        .replaceAll("")
                        .equals(QUALIFIER.matcher(wanted).replaceAll(""));
    }

    /** Only if the calls that the user has finished agree, leaving aside those that had a value at hand. */
    private Optional<Carried> fromOtherCalls(CallSite site, Parameter parameter) {
        int index = change.parameters().now().indexOf(parameter);
        Map<String, Position> passed = new LinkedHashMap<>();
        for (CallSite example : examples()) {
            for (Argument argument : calls.toNew(example).orElseThrow().of(index)) {
                String code = example.file().content(argument.value());
                if (argument.spread() == Call.Spread.NONE
                        && !inScope(example, parameter).equals(Optional.of(code))) {
                    passed.putIfAbsent(
                            code, new Position(example.file(), argument.value().start()));
                }
            }
        }
        return passed.entrySet().stream()
                .filter(only -> passed.size() == 1
                        && !isSecret(only.getKey(), only.getValue().file(), parameter))
                .findFirst()
                .flatMap(only -> fixer.carry(only.getKey(), only.getValue(), site.position()));
    }

    /** By the parameter's name, or by what its own file says of it. */
    private boolean isSecret(String code, SourceFile file, Parameter parameter) {
        return isSecret.computeIfAbsent(
                parameter.name() + " = " + code,
                assignment -> Secrets.areAdded(List.of(), assignment.lines().toList())
                        || Secrets.in(file.path(), file.text().lines())
                                .areCopied(List.of(), code.lines().toList()));
    }

    private List<CallSite> examples() {
        if (examples == null) {
            examples = !mayHaveExamples
                    ? List.of()
                    : now.resolver(change.now().file().language()).usages(change.now()).uses().stream()
                            .filter(Use::isCall)
                            .flatMap(use -> CallSite.of(use).stream())
                            .filter(site -> calls.isEdited(site)
                                    && calls.pending(site).isEmpty()
                                    && calls.toNew(site).isPresent())
                            .toList();
        }
        return examples;
    }
}
