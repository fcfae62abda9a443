package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which parameter of a signature each of a later one's is. A parameter keeps its identity through a rename or a move. */
public final class ParameterMap {
    private final List<Parameter> before;
    private final List<Parameter> now;

    /** For each present parameter, its index in the old list. */
    private final Map<Integer, Integer> origins = new TreeMap<>();

    private boolean isDoubtful;

    /**
     * @param isRenamed whether the body shows that an old parameter is a new one
     * @param declaredNew the names that the user has given a value for, which are therefore not renamed ones
     */
    ParameterMap(
            Signature before, Signature now, BiPredicate<Parameter, Parameter> isRenamed, Set<String> declaredNew) {
        this.before = before.parameters();
        this.now = now.parameters();
        pairAll((old, present) -> isNamed(old) && old.name().equals(present.name()));
        pairAll((old, present) -> (!isNamed(old) || !isNamed(present))
                && !old.type().isEmpty()
                && old.type().equals(present.type()));
        BiPredicate<Parameter, Parameter> mayBe =
                (old, present) -> !declaredNew.contains(present.name()) && isSameSort(old, present);
        pairInPlace(mayBe);
        pairUnique(
                mayBe.and((old, present) -> old.type().equals(present.type())).and(isRenamed));
    }

    private static boolean isNamed(Parameter parameter) {
        return !parameter.name().isEmpty() && !parameter.name().equals("_");
    }

    private static boolean isSameSort(Parameter one, Parameter other) {
        return one.passing() == other.passing() || (one.takesPosition() && other.takesPosition());
    }

    private void pairAll(BiPredicate<Parameter, Parameter> isSame) {
        for (int index : added()) {
            removed().stream()
                    .filter(old -> isSame.test(before.get(old), now.get(index)))
                    .findFirst()
                    .ifPresent(old -> origins.put(index, old));
        }
    }

    /** Those that stand between the same neighbours, if as many went as came there, but for further ones with defaults. */
    private void pairInPlace(BiPredicate<Parameter, Parameter> mayBe) {
        Map<Integer, List<Integer>> gone = removed().stream().collect(Collectors.groupingBy(old ->
                (int) origins.values().stream().filter(kept -> kept < old).count()));
        Map<Integer, List<Integer>> come = added().stream().collect(Collectors.groupingBy(index ->
                (int) origins.keySet().stream().filter(kept -> kept < index).count()));
        come.forEach((gap, fresh) -> {
            List<Integer> old = gone.getOrDefault(gap, List.of());
            boolean areAsMany = old.size() <= fresh.size()
                    && fresh.stream()
                            .skip(old.size())
                            .allMatch(index -> now.get(index).isOptional()
                                    && !defaultOf(now.get(index)).isEmpty());
            for (int each = 0; each < old.size() && areAsMany; each++) {
                Parameter was = before.get(old.get(each));
                Parameter is = now.get(fresh.get(each));
                if (mayBe.test(was, is)) {
                    if (isAlike(was, is)) {
                        origins.put(fresh.get(each), old.get(each));
                    } else {
                        isDoubtful = true;
                    }
                }
            }
        });
    }

    /**
     * Apart from their names. Another default, or a pattern for a plain name, makes it another parameter. One that has no
     * name before or after has only been retyped.
     */
    private static boolean isAlike(Parameter was, Parameter is) {
        return (was.type().equals(is.type())
                        || (!isNamed(was) && !isNamed(is))
                        || was.type().isEmpty()
                        || is.type().isEmpty())
                && isPattern(was) == isPattern(is)
                && (defaultOf(was).isEmpty()
                        || defaultOf(is).isEmpty()
                        || defaultOf(was).equals(defaultOf(is)));
    }

    private static boolean isPattern(Parameter parameter) {
        return parameter.name().startsWith("{") || parameter.name().startsWith("[");
    }

    private static String defaultOf(Parameter parameter) {
        int sign = parameter.text().lastIndexOf('=');
        return sign < 0 || !parameter.isOptional()
                ? ""
                : parameter.text().substring(sign + 1).strip();
    }

    private void pairUnique(BiPredicate<Parameter, Parameter> isSame) {
        for (int index : added()) {
            List<Integer> old = removed().stream()
                    .filter(each -> isSame.test(before.get(each), now.get(index)))
                    .toList();
            if (old.size() == 1
                    && added().stream()
                                    .filter(each -> isSame.test(before.get(old.get(0)), now.get(each)))
                                    .count()
                            == 1) {
                origins.put(index, old.get(0));
            }
        }
    }

    public List<Parameter> before() {
        return before;
    }

    public List<Parameter> now() {
        return now;
    }

    /** The old index of a present parameter; empty if it is new. */
    public Optional<Integer> origin(int index) {
        return Optional.ofNullable(origins.get(index));
    }

    /** Present indexes. */
    public List<Integer> added() {
        return IntStream.range(0, now.size())
                .filter(index -> !origins.containsKey(index))
                .boxed()
                .toList();
    }

    /** Old indexes. */
    public List<Integer> removed() {
        return IntStream.range(0, before.size())
                .filter(index -> !origins.containsValue(index))
                .boxed()
                .toList();
    }

    /** The old indexes of the removed ones that stood where a new one does. */
    public List<Integer> displacedBy(int index) {
        long gap = origins.keySet().stream().filter(kept -> kept < index).count();
        return removed().stream()
                .filter(old -> isSameSort(before.get(old), now.get(index))
                        && origins.values().stream().filter(kept -> kept < old).count() == gap)
                .toList();
    }

    public boolean isReordered() {
        List<Integer> order = List.copyOf(origins.values());
        return !order.equals(order.stream().sorted().toList());
    }

    /** Whether one got both another name and another type. Its arguments may still fit, or need replacing. */
    public boolean isDoubtful() {
        return isDoubtful;
    }

    /** Whether any that both lists have passes a test, which takes the old one first. */
    public boolean anyKept(BiPredicate<Parameter, Parameter> test) {
        return origins.entrySet().stream()
                .anyMatch(pair -> test.test(before.get(pair.getValue()), now.get(pair.getKey())));
    }

    /** Whether a call may need other arguments, leaving aside names and types. */
    public boolean changesCalls() {
        return !added().isEmpty()
                || !removed().isEmpty()
                || isReordered()
                || anyKept((old, present) ->
                        old.passing() != present.passing() || (!old.isRequired() && present.isRequired()));
    }
}
