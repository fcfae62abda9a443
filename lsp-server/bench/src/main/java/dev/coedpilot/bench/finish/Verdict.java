package dev.coedpilot.bench.finish;

/** What a flag is, and how that is known. */
enum Verdict {
    AT_ERROR(Judgement.RIGHT, "the compiler has an error there"),
    AT_REFERENCE(Judgement.RIGHT, "the compiler resolves it to the declaration"),
    NEEDED(Judgement.RIGHT, "undoing its fix brings an error"),
    OTHER_SYMBOL(Judgement.WRONG, "the compiler resolves it to something else"),
    NEEDLESS(Judgement.WRONG, "it is no error and no reference"),
    OUTSIDE_BUILD(Judgement.NONE, "the compiler does not check the file"),
    IN_TEXT(Judgement.NONE, "in a comment or string"),
    UNTYPED(Judgement.NONE, "the compiler cannot resolve the name"),
    UNBROKEN(Judgement.NONE, "it may be concerned, but no error shows that it must change"),
    NOT_UNDONE(Judgement.NONE, "only a run of the compiler can tell");

    enum Judgement {
        RIGHT,
        WRONG,
        NONE
    }

    final Judgement judgement;
    final String ground;

    Verdict(Judgement judgement, String ground) {
        this.judgement = judgement;
        this.ground = ground;
    }
}
