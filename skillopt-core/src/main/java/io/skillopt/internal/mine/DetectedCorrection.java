package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Correction;

/** A correction before it is given a session and a lesson. */
record DetectedCorrection(String words, String instruction, Correction.Kind kind) {}
