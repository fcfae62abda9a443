package dev.coedpilot.syntax.python.resolve;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Renaming;
import dev.coedpilot.engine.syntax.Use.Role;
import org.junit.jupiter.api.Test;

class ScopeUsagesTest {
    @Test
    void aLocalIsNotThatOfAnotherScope() {
        check("""
                --- a.py
                size = 0
                def grow(rows, box):
                    ⟦size⟧ = box.size
                    for «size» in rows:
                        print(f"{«size»!r} size", size=«size»)
                    widths = [size for size in «size»]
                    last = [(«size» := row) for row in rows]
                    def shrink(size=«size»):
                        return size
                    def reset():
                        nonlocal «size»
                        «size» = 0
                    match box:
                        case Box(size=[«size», *_]):
                            return lambda size: size
                def other():
                    return size
                """);
    }

    @Test
    void aClassHidesAGlobalOnlyFromItsOwnLaterLines() {
        check("""
                --- a.py
                ⟦limit⟧ = 3
                class Tank:
                    limit = «limit»
                    spare = limit
                    def fill(self):
                        global «limit»
                        «limit» += 1
                    def drain(self):
                        return «limit», self.limit
                """);
    }

    @Test
    void importsLeadThroughPackagesStarsAndAliases() {
        Usages usages = check("""
                --- src/farm/__init__.py
                from .crops import «sow» as «sow»
                __all__ = ["«sow»", "reap"]
                --- src/farm/crops.py
                def ⟦sow⟧(seed): ...
                --- src/farm/barn/tools.py
                from ..crops import (
                    «sow» as plant,
                )
                from .. import crops
                «plant»(1), crops.«sow»
                --- tests/test_farm.py
                import farm.crops, pigs
                from farm import *
                '''See :func:`~farm.«sow»`; we sow.'''
                «sow»(1), farm.crops.«sow»(2), farm.«sow», pigs.sow
                patch("farm.crops.«sow»")
                --- scripts/run.py
                from helpers import sow
                sow()
                --- scripts/helpers.py
                def sow(): ...
                """);

        assertThat(usages.uses())
                .filteredOn(use -> use.renaming().isAlias())
                .map(Use::role)
                .containsExactly(Role.CALL);
    }

    @Test
    void anImportWithAFallbackKeepsItsName() {
        Usages usages = check("""
                --- fast.py
                def ⟦pack⟧(): ...
                --- a.py
                try:
                    from fast import «pack»
                except ImportError:
                    from slow import pack
                ‹pack›()
                """);

        assertThat(usages.uses()).map(Use::renaming).containsExactly(new Renaming("", " as pack", false));
    }

    @Test
    void aStarLeavesOutWhatIsNotListed() {
        check("""
                --- a.py
                __all__ = ["shown"]
                def ⟦open⟧(): ...
                --- b.py
                from a import *
                open()
                """);
    }

    @Test
    void aTypeIsNamedInStringsOnlyWhereTheyAreAnnotations() {
        check("""
                --- a.py
                from typing import Literal, Optional, cast
                class ⟦Seed⟧: ...
                def sow(a: "list[«Seed»]", b: Optional["«Seed»"], c: Literal["‹Seed›"]):
                    print("a Seed")
                    return cast("«Seed»", a)
                --- a.pyi
                class «Seed»: ...
                """);
    }

    @Test
    void aFunctionThatIsDefinedAgainIsAnother() {
        check("""
                --- a.py
                def test():
                    def ⟦view⟧(): ...
                    «view»()
                    def view(a): ...
                    view(1)
                """);
    }

    @Test
    void keywordsNameTheParameterOfTheirCallee() {
        check("""
                --- a.py
                from functools import partial
                import io
                class Reader:
                    def read(self, ⟦size⟧):
                        ''':param int «size»: the size'''
                        return «size»
                    def peek(self, **options):
                        return self.read(**options)
                class Cached(Reader):
                    def read(self, «size»):
                        return super().read(«size»=«size»)
                def use(reader: Reader, stream: io.FileIO, thing):
                    reader.peek(
                        «size»=1)
                    partial(reader.read, «size»=2)
                    thing.read(‹size›=3), thing.seek(size=4), dict(size=5)
                """);
    }

    @Test
    void aDecoratorThatMayChangeTheSignatureLeavesCallsUnsure() {
        String project = """
                --- a.py
                def logged(f):
                    def wrapper(*args, **kwargs):
                        return f(%s*args, **kwargs)
                    return wrapper
                @logged
                def ⟦send⟧(to): ...
                «send»(1)
                """;

        assertThat(check(project.formatted("")).uses()).map(Use::role).containsExactly(Role.CALL);
        assertThat(check(project.formatted("1, ")).uses()).map(Use::role).containsExactly(Role.OTHER);
    }

    @Test
    void cyclesAndLongChainsEnd() {
        check(
                "--- a.py\nfrom b import *\nfrom b import x\nclass A(B):\n    def ⟦run⟧(self): ...\nclass B(A): ...\nx.‹run›()\ny"
                        + ".next()".repeat(3000)
                        + ".‹run›()\n--- b.py\nfrom a import *\nfrom a import x\n");
    }
}
