package dev.coedpilot.syntax.python.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class MovesTest {
    private static final String AREA = """
            @cache
            def area(bed: "Bed"):
                return math.pi * bed.width * SCALE
            """;
    private static final String GARDEN = """
            --- garden/__init__.py
            from .tools import area, water
            --- garden/units.py
            SCALE = 2
            class Bed: ...
            --- garden/tools.py
            import math
            from functools import cache
            from .units import SCALE, Bed
            def water(): ...
            """ + AREA + """
            --- garden/layout.py
            '''Rows.'''
            import os
            def rows(): ...
            """;

    private static Scenario moved(String more) {
        return Scenario.of(GARDEN + more)
                .edit("garden/tools.py", AREA, "")
                .edit("garden/layout.py", "def rows(): ...\n", "def rows(): ...\n" + AREA);
    }

    private static final String MENDED = """
            --- garden/__init__.py
            from .layout import area
            from .tools import water
            --- garden/layout.py
            '''Rows.'''
            import os
            import math
            from functools import cache
            from .units import Bed, SCALE
            def rows(): ...
            """ + AREA;

    @Test
    void importsAndQualifiersFollowAFunction() {
        moved("""
                --- a.py
                from garden.tools import (
                    area as size,  # of a bed
                    water,
                )
                size(1)
                --- b.py
                import garden.tools
                garden.tools.area(1)
                --- c.py
                from garden import tools, area
                tools.area(area)
                """).finishesAs(MENDED + """
                --- a.py
                from garden.layout import area as size
                from garden.tools import (
                    water,
                )
                size(1)
                --- b.py
                import garden.tools
                import garden.layout
                garden.layout.area(1)
                --- c.py
                from garden import layout, tools, area
                layout.area(area)
                """);
    }

    @Test
    void theOldModuleImportsWhatItStillUsesAndTheNewOneStops() {
        Scenario.of("""
                        --- a.py
                        def half(n):
                            return n / 2
                        def quarter(n):
                            return half(half(n))
                        --- b.py
                        from a import half
                        ONE = half(2)
                        """)
                .edit("a.py", "def half(n):\n    return n / 2\n", "")
                .edit("b.py", "ONE", "def half(n):\n    return n / 2\nONE")
                .finishesAs("""
                        --- a.py
                        from b import half


                        def quarter(n):
                            return half(half(n))
                        --- b.py
                        def half(n):
                            return n / 2
                        ONE = half(2)
                        """);
    }

    @Test
    void anImportThatWouldCloseACycleIsLeftToTheUser() {
        Scenario scenario = Scenario.of("""
                        --- a.py
                        def half(n):
                            return n / 2
                        def quarter(n):
                            return half(n) / 2
                        --- b.py
                        from a import quarter
                        """)
                .edit("a.py", "def half(n):\n    return n / 2\n", "")
                .edit("b.py", "quarter\n", "quarter\ndef half(n):\n    return n / 2\n")
                .leavesUnresolved("a.py:2");

        assertThat(scenario.find().places().get(0).offers()).hasSize(1);
    }

    @Test
    void annotationsGetAroundACycle() {
        String halve = "def halve(bed: Bed) -> Bed:\n    return bed\n";
        Scenario.of("""
                        --- a.py
                        from __future__ import annotations
                        class Bed:
                            def split(self):
                                return halve(self)
                        """ + halve + "--- b.py\nimport os\n")
                .edit("a.py", halve, "")
                .edit("b.py", "os\n", "os\n" + halve)
                .finishesAs("""
                        --- a.py
                        from __future__ import annotations

                        from b import halve
                        class Bed:
                            def split(self):
                                return halve(self)
                        --- b.py
                        from __future__ import annotations

                        import os
                        from typing import TYPE_CHECKING

                        if TYPE_CHECKING:
                            from a import Bed
                        """ + halve);
    }

    @Test
    void aGlobalThatStaysBehindIsFlagged() {
        String count = "def count():\n    global total\n    total = total + 1\n";
        Scenario.of("--- a.py\ntotal = 0\n" + count + "--- b.py\nimport os\n")
                .edit("a.py", count, "")
                .edit("b.py", "os\n", "os\n" + count)
                .leavesUnresolved("b.py:3", "b.py:4");
    }

    @Test
    void aRenamedFileIsFollowedInEveryForm() {
        Scenario.of(GARDEN + """
                        --- a.py
                        import garden.units, units
                        from garden import units as u
                        garden.units.SCALE, units.SCALE, u.SCALE
                        patch("garden.units.SCALE")
                        --- b.py
                        from garden import tools, units
                        units.SCALE
                        """).move("garden/units.py", "garden/sizes.py").writes("""
                        --- a.py
                        - import garden.units, units
                        - from garden import units as u
                        - garden.units.SCALE, units.SCALE, u.SCALE
                        - patch("garden.units.SCALE")
                        + import garden.sizes, units
                        + from garden import sizes as u
                        + garden.sizes.SCALE, units.SCALE, u.SCALE
                        + patch("garden.sizes.SCALE")
                        --- b.py
                        - from garden import tools, units
                        - units.SCALE
                        + from garden import tools, sizes
                        + sizes.SCALE
                        --- garden/tools.py
                        - from .units import SCALE, Bed
                        + from .sizes import SCALE, Bed
                        """);
    }

    @Test
    void aMovedFileKeepsItsOwnRelativeImports() {
        Scenario.of(GARDEN + "--- garden/shed/__init__.py\n--- garden/shed/units.py\nSCALE = 9\n")
                .move("garden/tools.py", "garden/shed/tools.py")
                .writes("""
                        --- garden/__init__.py
                        - from .tools import area, water
                        + from .shed.tools import area, water
                        --- garden/shed/tools.py
                        - from .units import SCALE, Bed
                        + from ..units import SCALE, Bed
                        """);
    }

    @Test
    void aRenamedPackageKeepsItsRelativeImports() {
        Scenario scenario =
                Scenario.of(GARDEN + "--- a.py\nfrom garden import tools, water\nfrom garden.units import Bed\n");
        for (String name : List.of("__init__", "units", "tools", "layout")) {
            scenario.move("garden/" + name + ".py", "yard/" + name + ".py");
        }

        scenario.finishesAs("--- a.py\nfrom yard import tools, water\nfrom yard.units import Bed\n");
    }

    @Test
    void aPackageThatGoesIntoASourceFolderKeepsItsName() {
        Scenario scenario = Scenario.of(GARDEN + "--- tests/a.py\nimport garden.units\npatch('garden.units.SCALE')\n");
        for (String name : List.of("__init__", "units", "tools", "layout")) {
            scenario.move("garden/" + name + ".py", "src/garden/" + name + ".py");
        }

        scenario.findsNothing();
    }

    @Test
    void theImportsOfADeletedFileAreFlagged() {
        Scenario.of(GARDEN
                        + "--- a.py\nimport garden.layout\nfrom garden import layout\nfrom garden.layout import rows\n")
                .delete("garden/layout.py")
                .leavesUnresolved("a.py:1", "a.py:2", "a.py:3");
    }

    @Test
    void aFinishedMoveOrAReExportGivesNothing() {
        moved("").write(MENDED).findsNothing();
        moved("--- a.py\nfrom garden.tools import area\n")
                .write(MENDED)
                .edit("garden/tools.py", "def water", "from .layout import area\ndef water")
                .findsNothing();
        Scenario.of(GARDEN)
                .move("garden/units.py", "garden/sizes.py")
                .edit("garden/tools.py", ".units", ".sizes")
                .findsNothing();
    }
}
