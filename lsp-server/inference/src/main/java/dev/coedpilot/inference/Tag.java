package dev.coedpilot.inference;

/** The tokens that give the model's input its structure. Text that spells one, such as {@code <end>}, stays text. */
enum Tag {
    PAD(0),
    BOS(1),
    PROMPT(2),
    EDIT(3),
    CTX(4),
    DEL(5),
    TO(6),
    ADD(7),
    END(8),
    WINDOW(9),
    EDITED(10),
    MASK(11),
    KEEP(12),
    CODE(13);

    static final int COUNT = values().length;

    final int id;

    Tag(int id) {
        this.id = id;
    }
}
