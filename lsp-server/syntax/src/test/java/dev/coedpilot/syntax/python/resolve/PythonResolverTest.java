package dev.coedpilot.syntax.python.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.testing.Fixture;
import org.junit.jupiter.api.Test;

class PythonResolverTest {
    @Test
    void onlyWhatNothingCouldSupplyIsDangling() {
        Codebase codebase = Fixture.codebase("""
                --- stock.py
                import yaml
                class Shelf:
                    def put(self, item): ...
                class Store(yaml.Loader): ...
                class Lazy:
                    def __getattr__(self, name): ...
                def __getattr__(name):
                    if name == "old":
                        print("It is not 'gone3'.")
                        return Shelf
                    raise AttributeError(name)
                --- open.py
                from yaml import *
                --- a.py
                import stock, yaml
                from stock import Shelf, gone1
                from open import maybe
                gone1(), gone2, stock.gone3, Shelf().gone4, Shelf().put(gone5=len)
                yaml.load, stock.old, stock.Store().load, stock.Lazy().load, maybe.load, __file__
                """);
        SourceFile file = codebase.file("a.py").orElseThrow();
        Resolver resolver = codebase.resolver(file.language());

        assertThat(file.root().tokens())
                .filteredOn(token -> token.isName() && resolver.isDangling(file, token.span()))
                .map(Node::text)
                .containsExactly("gone1", "gone1", "gone2", "gone3", "gone4", "gone5");
    }

    @Test
    void aNameIsFollowedThroughAnAlias() {
        Codebase codebase = Fixture.codebase("""
                --- stock.py
                def count(): ...
                --- a.py
                from stock import count as tally
                tally()
                """);
        SourceFile file = codebase.file("a.py").orElseThrow();

        assertThat(codebase.resolver(file.language())
                        .declarationOf(file, file.names("tally").get(1)))
                .contains(codebase.file("stock.py").orElseThrow().declarations().get(0));
    }

    @Test
    void valuesAreThoseThatAreSurelySet() {
        Codebase codebase = Fixture.codebase("""
                --- a.py
                port = 80
                class Client:
                    def __init__(self, host: str):
                        self.host = host
                        if host:
                            self.proxy = 1
                    def send(self, port: int):
                        if port:
                            maybe = 1
                        strict = True
                        reply = here()
                        later = 2
                RETRIES = 3
                """);
        SourceFile file = codebase.file("a.py").orElseThrow();

        assertThat(codebase.resolver(file.language())
                        .valuesAt(file, file.content().indexOf("here")))
                .map(value -> value.code() + ":" + value.type())
                .containsExactly("self:", "port:int", "strict:bool", "self.host:str", "RETRIES:int");
    }
}
