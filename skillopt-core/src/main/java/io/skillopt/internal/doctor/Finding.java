package io.skillopt.internal.doctor;

/** One line of the doctor's report. */
record Finding(String check, Status status, String message) {
  enum Status {
    OK,
    WARNING,
    FAILED
  }
}
