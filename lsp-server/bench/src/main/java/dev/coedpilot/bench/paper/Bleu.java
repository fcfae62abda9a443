package dev.coedpilot.bench.paper;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** BLEU-4 of one text, as the paper's code has it: lower case, add-one smoothing above single tokens, 0 to 100. */
final class Bleu {
    private static final Pattern TOKEN = Pattern.compile("\\w+|[^\\s\\w]");
    private static final int LONGEST = 4;

    private Bleu() {}

    static double of(List<String> written, List<String> reference) {
        List<String> own = tokens(written);
        List<String> wanted = tokens(reference);
        if (own.isEmpty() || wanted.isEmpty()) {
            return own.equals(wanted) ? 100 : 0;
        }
        double logPrecision = 0;
        for (int length = 1; length <= LONGEST; length++) {
            Map<List<String>, Long> available = runs(wanted, length);
            double matched = runs(own, length).entrySet().stream()
                    .mapToLong(run -> Math.min(run.getValue(), available.getOrDefault(run.getKey(), 0L)))
                    .sum();
            int smoothing = length == 1 ? 0 : 1;
            logPrecision += Math.log((matched + smoothing) / (Math.max(own.size() - length + 1, 0) + smoothing));
        }
        double brevity = Math.min(0, 1 - (wanted.size() + 1.0) / (own.size() + 1));
        return 100 * Math.exp(logPrecision / LONGEST + brevity);
    }

    private static List<String> tokens(List<String> lines) {
        return TOKEN.matcher(String.join("\n", lines).toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static Map<List<String>, Long> runs(List<String> tokens, int length) {
        return IntStream.rangeClosed(0, tokens.size() - length)
                .mapToObj(start -> tokens.subList(start, start + length))
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }
}
