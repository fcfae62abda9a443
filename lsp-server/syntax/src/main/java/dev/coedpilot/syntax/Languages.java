package dev.coedpilot.syntax;

import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.ParserUnavailableException;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.syntax.ecmascript.EcmaScript;
import dev.coedpilot.syntax.go.Go;
import dev.coedpilot.syntax.java.JavaLanguage;
import dev.coedpilot.syntax.python.Python;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import dev.coedpilot.syntax.unique.UniqueNameLanguage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every language that the product reads. */
public final class Languages {
    private Languages() {}

    /** It loads nothing until a file is parsed. */
    public static Sources sources() {
        List<Language> all = new ArrayList<>();
        all.add(new Go());
        all.add(new EcmaScript());
        all.add(new Python());
        all.add(new JavaLanguage());
        all.addAll(UniqueNameLanguage.all());
        return new Sources(all);
    }

    /**
     * Runs every parser once, and gives their names.
     *
     * @throws ParserUnavailableException for the first that cannot run
     */
    public static List<String> tryParsers() {
        Stream.of(NativeGrammar.values()).forEach(grammar -> new Grammar(grammar).parse("a"));
        return Stream.of(NativeGrammar.values()).map(NativeGrammar::title).toList();
    }
}
