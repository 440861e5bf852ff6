package io.skillopt.internal.domain;

/** A side of the split. */
public enum Side {
  TRAIN,
  VAL,
  TEST
}
