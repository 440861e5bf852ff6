package io.skillopt.internal.mine;

import io.skillopt.internal.archive.Correction;

/** A correction before it is given a session and a lesson. */
record Finding(String words, String instruction, Correction.Kind kind) {}
