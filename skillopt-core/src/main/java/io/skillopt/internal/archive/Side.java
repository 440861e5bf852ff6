package io.skillopt.internal.archive;

/** A side of the split. */
public enum Side {
  TRAIN,
  VAL,
  TEST
}
