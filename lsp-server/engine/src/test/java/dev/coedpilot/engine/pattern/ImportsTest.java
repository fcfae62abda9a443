package dev.coedpilot.engine.pattern;

import static dev.coedpilot.engine.pattern.PatternsTest.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.Stages;
import org.junit.jupiter.api.Test;

class ImportsTest {
    @Test
    void aNeededImportIsCopiedFromAnotherFileIntoItsPlace() {
        check("""
                == a/A.java
                 import java.io.File;
                 import java.util.List;
                >import java.util.Set;
                 import org.slf4j.Logger;
                 class A {
                +    Set<File> files = Local.none();
                 }
                == a/Local.java
                 class Local {}
                == b/B.java
                 import a.Local;
                 import java.util.Set;
                """);
        check("""
                == a.py
                !from os.path import basename, join
                >from os.path import basename, exists, join
                 pass
                +exists(".")
                == b.py
                 from os.path import exists, split
                """);
        check("""
                == a.go
                 import (
                 \t"fmt"
                >\t"sort"
                 \t"time"
                 )
                +\tsort.Ints(all)
                == b.go
                 import (
                 \t"sort"
                 )
                """);
    }

    @Test
    void aStringThatLooksLikeAnImportIsNeverAnUnusedOne() {
        Fixture fixture = Fixture.of("""
            == a.go
             const accept = "text/html," +
             \t"application/json"
             func f() {
            -\tjson.Valid(data)
             }
            == a.py
             '''As in:
             import pkg
             '''
            -pkg.run()
            """);

        assertThat(Stages.of(fixture.input()).rewrites().all())
                .noneMatch(rewrite -> rewrite.kind() == Rewrite.Kind.UNUSED_IMPORT);
    }

    @Test
    void anImportGoesWithItsLastUse() {
        check("""
                == a.ts
                !import { pad, trim } from "./text";
                >import { trim } from "./text";
                 import kept from "kept";
                !import gone from "gone";
                 trim(kept);
                -pad(gone, kept);
                """);
    }
}
