package dev.coedpilot.inference;

/** How the network holds its weights while it runs. */
enum Precision {
    FP32("fp32"),
    /** 16-bit weights with 32-bit arithmetic. It decodes over twice as fast, but its kernels need x86 with AVX2. */
    PACKED16("packed16"),
    /** For a GPU. It is seven times closer to the true probabilities than bf16. */
    FP16("fp16");

    final String nameInPack;

    Precision(String nameInPack) {
        this.nameInPack = nameInPack;
    }
}
