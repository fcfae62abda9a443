package dev.coedpilot.server;

import dev.coedpilot.engine.testing.Folder;
import java.nio.file.Path;

/** A small project in which renaming one function calls for a change in two other files. */
public final class Library {
    public static final String OLD_NAME = "fetch_book";
    public static final String NEW_NAME = "load_book";

    public static final String CATALOG = """
            def fetch_book(isbn):
                return shelves.get(isbn)
            """;
    public static final String LOANS = """
            import catalog


            def lend(isbn, reader):
                book = catalog.fetch_book(isbn)
                return Loan(book, reader)
            """;
    public static final String REVIEWS = """
            import catalog

            # Réservé aux lecteurs


            def review(isbn, stars):
                book = catalog.fetch_book(isbn)
                book.ratings.append(stars)
            """;

    private Library() {}

    public static Folder writeTo(Path root) {
        return new Folder(root)
                .write("catalog.py", CATALOG)
                .write("loans.py", LOANS)
                .write("web pages/reviews.py", REVIEWS);
    }

    public static String renamed(String content) {
        return content.replace(OLD_NAME, NEW_NAME);
    }
}
