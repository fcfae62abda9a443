package dev.coedpilot.engine.follow.idioms;

/**
 * What tells a sweep through the project from a local choice, with the log-odds that a unit of it adds after one edit
 * and after several. They are a logistic regression on redone commits of the tuning repositories, in which no commit
 * weighs more than twenty matches.
 */
enum Feature {
    BASE(-2.29, -5.56),
    /** The logarithm of their number. */
    EDITS(0, 0.49),
    /** The logarithm of the examples in each edit. */
    SITES(0.91, 0.47),
    SEVERAL_FILES(0, -0.57),
    SAME_FILE(0.7, 1.13),
    /** The examples are in several files, and the match is in yet another. */
    SPREADS(0, 1.32),
    /** From 1 beside an example down to 0. */
    NEARNESS(0.29, 1.35),
    SAME_FOLDER(0.33, 1.06),
    /** The match is in a test and no example is, or the reverse. */
    OTHER_SIDE_OF_TESTS(0.33, -0.1),
    /** It has all the context that the examples share. */
    FITS(0.14, 0.98),
    /** The logarithm of how much of that it has. */
    CONTEXT_SIZE(0.26, 0.49),
    /** How much of the likest example's context it has. */
    LIKENESS(0.81, 1.22),
    SAME_LINE(0.37, 0.31),
    /** It is in another field of its parent than that example. */
    OTHER_ROLE(0.03, -0.47),
    /** The logarithm of the template's. */
    TOKENS(-0.31, -0.05),
    /** The template has only keywords and signs. */
    NO_WORD(-0.91, -0.01),
    /** Of its rarest name. */
    RARITY(1.51, 2.43),
    INSERTS(-0.88, -1.2),
    DELETES(0.12, -0.73),
    SWAPS_NAME(-0.03, -0.21),
    SWAPS_LITERAL(1.05, 0.7),
    /** The template has a hole. */
    CARRIES(0.76, 0.13),
    /** Every example came with another change in its statement. */
    PARTIAL(0.54, -0.21),
    IMPORT(-0.41, 0.62),
    /** It lies between two examples. This weight is set, as a commit does not tell in which order it was made. */
    PASSED_OVER(0, -0.3),
    /** The share of the sites in the examples' other files that are still unchanged. */
    LEFT_BEHIND(-0.49, -0.97),
    /** An edit removed or deprecated a name that the change takes away. */
    RETIRED(1.61, 1.63),
    /** The change brings a name that only edited lines have. */
    NEW_NAME(0.12, 0.75),
    /** The logarithm of the matches in its file. */
    FILE_MATCHES(-0.37, 0);

    private final double afterOne;
    private final double afterSeveral;

    Feature(double afterOne, double afterSeveral) {
        this.afterOne = afterOne;
        this.afterSeveral = afterSeveral;
    }

    double weight(boolean hasSeveralEdits) {
        return hasSeveralEdits ? afterSeveral : afterOne;
    }
}
