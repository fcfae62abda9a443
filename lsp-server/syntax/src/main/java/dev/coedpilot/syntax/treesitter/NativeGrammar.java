package dev.coedpilot.syntax.treesitter;

import dev.coedpilot.engine.syntax.ParserUnavailableException;
import java.util.Locale;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterC;
import org.treesitter.TreeSitterCSharp;
import org.treesitter.TreeSitterCpp;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterKotlin;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** The grammars that ship with the product. Each constant has the name of its library. */
public enum NativeGrammar {
    JAVA("Java"),
    PYTHON("Python"),
    GO("Go"),
    JAVASCRIPT("JavaScript"),
    TYPESCRIPT("TypeScript"),
    TSX("TSX"),
    RUST("Rust"),
    C("C"),
    CPP("C++"),
    C_SHARP("C#"),
    KOTLIN("Kotlin");

    private final String title;

    NativeGrammar(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** @throws ParserUnavailableException if its library or tree-sitter's own cannot be loaded */
    TSLanguage load() {
        NativeLibraries libraries = NativeLibraries.ofUser();
        libraries.load("tree-sitter", "no language can be parsed");
        libraries.load("tree-sitter-" + name().toLowerCase(Locale.ROOT).replace('_', '-'), title + " cannot be parsed");
        return switch (this) {
            case JAVA -> new TreeSitterJava();
            case PYTHON -> new TreeSitterPython();
            case GO -> new TreeSitterGo();
            case JAVASCRIPT -> new TreeSitterJavascript();
            case TYPESCRIPT -> new TreeSitterTypescript();
            case TSX -> new TreeSitterTsx();
            case RUST -> new TreeSitterRust();
            case C -> new TreeSitterC();
            case CPP -> new TreeSitterCpp();
            case C_SHARP -> new TreeSitterCSharp();
            case KOTLIN -> new TreeSitterKotlin();
        };
    }
}
