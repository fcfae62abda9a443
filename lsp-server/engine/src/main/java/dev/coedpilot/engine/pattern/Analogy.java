package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one run of tokens turns into another of the same shape: which words stand for which. */
record Analogy(Map<String, String> words) {
    /** Empty unless signs and keywords agree, each word always stands for the same one, and half the names stay. */
    static Optional<Analogy> between(List<String> example, List<String> other) {
        if (example.size() != other.size()) {
            return Optional.empty();
        }
        Map<String, String> words = new LinkedHashMap<>();
        for (int index = 0; index < example.size(); index++) {
            String from = example.get(index);
            String to = other.get(index);
            boolean agrees = (isWord(from) && isWord(to))
                    ? words.computeIfAbsent(from, unused -> to).equals(to)
                    : from.equals(to);
            if (!agrees) {
                return Optional.empty();
            }
        }
        int all = words.size();
        words.entrySet().removeIf(word -> word.getKey().equals(word.getValue()));
        return 2 * words.size() <= all ? Optional.of(new Analogy(words)) : Optional.empty();
    }

    static boolean isWord(String token) {
        int first = token.codePointAt(0);
        return (Character.isLetterOrDigit(first) || first == '_' || first == '$') && !Names.isKeyword(token);
    }

    List<String> applyTo(List<String> lines) {
        return lines.stream().map(this::applyTo).toList();
    }

    private String applyTo(String line) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Token token : Lexer.tokens(line, 0)) {
            result.append(line, copied, token.start()).append(translated(token));
            copied = token.end();
        }
        return result.append(line, copied, line.length()).toString();
    }

    private String translated(Token token) {
        String exact = words.get(token.text());
        if (exact != null || !token.isName()) {
            return exact == null ? token.text() : exact;
        }
        return words.entrySet().stream()
                .map(word -> Rename.anyForm(token.text(), word.getKey(), word.getValue()))
                .filter(name -> !name.equals(token.text()))
                .findFirst()
                .orElse(token.text());
    }
}
