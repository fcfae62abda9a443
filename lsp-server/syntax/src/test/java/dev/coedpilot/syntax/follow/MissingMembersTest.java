package dev.coedpilot.syntax.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.siblings.MissingMembers;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.syntax.testing.Following;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MissingMembersTest {
    private static final String PARCEL = """
            --- Parcel.java
            class Parcel {
                private int width;
                private int height;
                private int depth;

                Parcel(Parcel other) {
                    width = other.width;
                    height = other.height; // in millimetres
                    depth = other.depth; // too
                }

                boolean isLike(Parcel that) {
                    return width == that.width
                            && height == that.height
                            && depth == that.depth;
                }

                int hash() {
                    return Objects.hash(width, height, depth);
                }

                int label() {
                    return Math.max(width, 10);
                }
            }
            """;

    private static Following in(String project) {
        return new Following(new MissingMembers(), project);
    }

    /** For each place its line, {@code ~} if that is replaced, and its text: after {@code +} if sure, else {@code ?}. */
    private static void lists(Following following, String expected) {
        assertThat(following.find().stream().map(MissingMembersTest::shown).collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    private static String shown(FollowUp found) {
        StringBuilder text = new StringBuilder(
                found.place().path() + ":" + (found.place().range().start() + 1));
        text.append(found.place().range().isEmpty() ? "\n" : " ~\n");
        for (Option option : found.options()) {
            option.lines()
                    .forEach(line -> text.append(((option.confidence() >= 0.8 ? "+" : "?") + line).stripTrailing())
                            .append('\n'));
        }
        return text.toString();
    }

    @Test
    void followsAFieldIntoBlocksChainsAndLists() {
        lists(in(PARCEL).edit("Parcel.java", "int depth;\n", "int depth;\n    private int netWeight;\n"), """
                Parcel.java:11
                +        netWeight = other.netWeight;
                Parcel.java:16 ~
                +                && depth == that.depth
                +                && netWeight == that.netWeight;
                Parcel.java:20 ~
                +        return Objects.hash(width, height, depth, netWeight);
                """);
    }

    @Test
    void keepsTheOrderOfSeveralNewMembers() {
        lists(
                in(PARCEL)
                        .edit(
                                "Parcel.java",
                                "int width;\n",
                                "int width;\n    private int girth;\n    private int span;\n"),
                """
                Parcel.java:10
                +        girth = other.girth;
                +        span = other.span;
                Parcel.java:16
                +                && girth == that.girth
                +                && span == that.span
                Parcel.java:21 ~
                +        return Objects.hash(width, girth, span, height, depth);
                """);
    }

    @Test
    void flagsTheOtherListsOnceOneIsMended() {
        in(PARCEL)
                .edit("Parcel.java", "int depth;\n", "int depth;\n    private int girth;\n")
                .edit("Parcel.java", "height, depth)", "height, depth, girth)")
                .flags(
                        "Parcel.java:11\n+ girth = other.girth;\nParcel.java:16\n+ && depth == that.depth\n+ && girth == that.girth;\n");
    }

    @Test
    void isNotSureOfAMemberOfAnotherType() {
        assertThat(in(PARCEL)
                        .edit("Parcel.java", "int depth;\n", "int depth;\n    private String owner;\n")
                        .find())
                .hasSize(3)
                .allSatisfy(found -> assertThat(found.options()).allMatch(option -> option.confidence() < 0.8));
    }

    @Test
    void leavesRenamedStaticAndHalfTypedMembers() {
        lists(in(PARCEL).edit("Parcel.java", "int depth;", "int thickness = 1;"), "");
        lists(in(PARCEL).edit("Parcel.java", "int depth;\n", "int depth;\n    private static int made;\n"), "");
        lists(in(PARCEL).edit("Parcel.java", "int depth;\n", "int depth;\n    private (\n"), "");
    }

    @Test
    void writesAccessorsWithTheNewType() {
        lists(in("""
                --- Guest.java
                class Guest {
                    private String name;
                    private int age;
                    private long room;

                    String getName() {
                        return name;
                    }

                    int getAge() {
                        return age;
                    }

                    long getRoom() {
                        return room;
                    }
                }
                """).edit("Guest.java", "long room;\n", "long room;\n    private double openBill;\n"), """
                Guest.java:18
                +
                +    double getOpenBill() {
                +        return openBill;
                +    }
                """);
    }

    @Test
    void followsAConstantIntoSwitchesAndManualsButNotIntoCopies() {
        String names = """
                package brew

                func (r Roast) String() string {
                	switch r {
                	case RoastLight:
                		return "light"
                	case RoastFullCity:
                		return "full-city"
                	case RoastDark:
                		return "dark"
                	}
                	return ""
                }
                """;
        lists(
                in("""
                --- roast.go
                package brew

                const (
                	RoastLight Roast = iota
                	RoastFullCity
                	RoastDark
                )
                --- README.md
                Each roast:

                - `light`: sour
                - `full-city`: sweet,
                  and round
                - `dark`: bitter
                --- names.go
                """ + names + "--- vendor/names.go\n" + names)
                        .edit("roast.go", "\tRoastDark\n", "\tRoastNewOrleans\n\tRoastDark\n"),
                """
                README.md:6
                names.go:9
                +	case RoastNewOrleans:
                +		return "new-orleans"
                """);
    }

    @Test
    void followsAFunctionIntoAllAndBranches() {
        lists(in("""
                --- units.py
                __all__ = [
                    "metres",
                    "feet",
                    "miles"
                ]

                def metres(x): return x
                def feet(x): return x * 3.28
                def miles(x): return x / 1609
                def _rounded(x): return round(x)

                class Ruler:
                    def read(self, unit, x):
                        if unit == "metres":
                            return metres(x)
                        elif unit == "feet":
                            return feet(x)
                        elif unit == "miles":
                            return miles(x)
                        else:
                            raise ValueError(unit)
                """).edit("units.py", "def _rounded", "def sea_miles(x): return x / 1852\ndef _rounded"), """
                units.py:4 ~
                +    "miles",
                +    "sea_miles"
                units.py:21
                +        elif unit == "sea_miles":
                +            return sea_miles(x)
                """);
    }

    @Test
    void writesNoNameThatIsNotInScope() {
        lists(
                in("""
                --- moves.js
                export function walk() {}
                export function swim() {}
                export function climb() {}
                --- table.js
                import { walk, swim, climb } from './moves.js';

                export const table = new Map()
                  .set('walk', walk)
                  .set('swim', swim)
                  .set('climb', climb);
                """).edit("moves.js", "export function climb", "export function glide() {}\nexport function climb"),
                "table.js:6\n");
    }

    @Test
    void followsAnAlternativeOfAUnionIntoElseIfs() {
        lists(in("""
                --- tide.ts
                export type Tide = 'low' | 'rising' | 'high';

                export function show(tide: Tide) {
                  if (tide === 'low') {
                    draw('low.svg');
                  } else if (tide === 'rising') {
                    draw('rising.svg');
                  } else if (tide === 'high') {
                    draw('high.svg');
                  }
                }
                """).edit("tide.ts", "'high';", "'high' | 'falling';"), """
                tide.ts:10
                +  } else if (tide === 'falling') {
                +    draw('falling.svg');
                """);
    }

    @Test
    void followsAMethodToTheOtherImplementers() {
        lists(
                in("""
                --- Jar.java
                class Jar implements Vessel {
                    public void fill() { level = 1; }
                    public void drain() { level = 0; }
                    public void rinse() { drain(); }
                }
                --- Keg.java
                class Keg implements Vessel {
                    public void fill() { pump.run(); }
                    public void drain() { tap.open(); }
                    public void rinse() { hose.spray(); }
                }
                --- Lake.java
                class Lake {
                    public void fill() {}
                    public void drain() {}
                    public void rinse() {}
                }
                """).edit("Jar.java", "drain(); }\n", "drain(); }\n    public void seal() { lid = true; }\n"),
                "Keg.java:5\n");
    }
}
