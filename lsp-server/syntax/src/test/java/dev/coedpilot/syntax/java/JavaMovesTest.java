package dev.coedpilot.syntax.java;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class JavaMovesTest {
    private static final String SHOP = """
            --- src/shop/Prices.java
            package shop;

            import java.util.List;

            public class Prices {
                public static final int RATE = 2;
                public static int total(List<Integer> all) { return all.size() * RATE; }
                public static class Tag { public int cents; }
                int none() { return total(null); }
            }
            --- src/shop/Till.java
            package shop;

            public class Till {
                Prices prices;
            }
            --- src/util/Sums.java
            package util;

            public class Sums {
            }
            --- src/app/Cart.java
            package app;

            import shop.Prices;

            class Cart {
                int sum = Prices.total(null);
                Prices.Tag tag;
            }
            --- src/app/Bill.java
            package app;

            import static shop.Prices.total;

            import shop.Prices.Tag;

            class Bill {
                int sum = total(null);
                Tag tag;
            }
            """;
    private static final String PRICES = "src/shop/Prices.java";
    private static final String TOTAL =
            "    public static int total(List<Integer> all) { return all.size() * RATE; }\n";
    private static final String IMPORTERS = """
            --- src/app/Bill.java
            - import static shop.Prices.total;
            + import static util.Prices.total;
            - import shop.Prices.Tag;
            + import util.Prices.Tag;
            --- src/app/Cart.java
            - import shop.Prices;
            + import util.Prices;
            --- src/shop/Till.java
            + import util.Prices;
            +
            """;

    @Test
    void aStaticMethodTakesItsCallersAndWhatItNeedsAlong() {
        Scenario.of(SHOP)
                .edit(PRICES, TOTAL, "")
                .edit("src/util/Sums.java", "Sums {\n", "Sums {\n" + TOTAL)
                .writes("""
                --- src/app/Bill.java
                - import static shop.Prices.total;
                + import static util.Sums.total;
                --- src/app/Cart.java
                + import util.Sums;
                - int sum = Prices.total(null);
                + int sum = Sums.total(null);
                --- src/shop/Prices.java
                + import util.Sums;
                - int none() { return total(null); }
                + int none() { return Sums.total(null); }
                --- src/util/Sums.java
                + import java.util.List;
                +
                + import shop.Prices;
                +
                - public static int total(List<Integer> all) { return all.size() * RATE; }
                + public static int total(List<Integer> all) { return all.size() * Prices.RATE; }
                """);
    }

    @Test
    void aNestedTypeBecomesATopLevelOne() {
        Scenario.of(SHOP)
                .edit(PRICES, "    public static class Tag { public int cents; }\n", "")
                .write("""
                --- src/shop/Tag.java
                package shop;

                public class Tag { public int cents; }
                """)
                .writes("""
                --- src/app/Bill.java
                - import shop.Prices.Tag;
                + import shop.Tag;
                --- src/app/Cart.java
                + import shop.Tag;
                - Prices.Tag tag;
                + Tag tag;
                """);
    }

    @Test
    void aMovedFileGetsItsPackageAndItsImporters() {
        Scenario.of(SHOP).move(PRICES, "src/util/Prices.java").writes(IMPORTERS + """
                --- src/util/Prices.java
                - package shop;
                + package util;
                """);
        Scenario.of(SHOP)
                .edit(PRICES, "package shop", "package util")
                .move(PRICES, "src/util/Prices.java")
                .writes(IMPORTERS);
    }

    @Test
    void aMovedFileImportsItsFormerNeighbours() {
        Scenario.of(SHOP).move("src/shop/Till.java", "src/app/Till.java").finishesAs("""
                --- src/app/Till.java
                package app;

                import shop.Prices;

                public class Till {
                    Prices prices;
                }
                """);
    }

    @Test
    void whatOnlyThePackageCouldSeeIsLeftToTheUser() {
        Scenario.of(SHOP.replace("Prices prices;", "Prices prices;\n    int n = prices.none();"))
                .move(PRICES, "src/util/Prices.java")
                .leavesUnresolved("src/shop/Till.java:5");
    }

    @Test
    void whatOnlyTheOldClassMayDoIsLeftToTheUser() {
        String limit = "    static final int LIMIT;\n";
        String make = "    static Object make() { return new Old(); }\n";
        String project = "--- Old.java\nclass Old {\n    private Old() {}\n    static { LIMIT = 1; }\n" + limit + make
                + "}\n--- New.java\nclass New {\n}\n";

        Scenario.of(project)
                .edit("Old.java", limit, "")
                .edit("New.java", "{\n", "{\n" + limit)
                .leavesUnresolved("Old.java:3");
        Scenario.of(project)
                .edit("Old.java", make, "")
                .edit("New.java", "{\n", "{\n" + make)
                .leavesUnresolved("New.java:2");
    }

    @Test
    void aMoveToAnotherSourceFolderNeedsNothing() {
        Scenario.of(SHOP).move(PRICES, "core/shop/Prices.java").findsNothing();
    }
}
