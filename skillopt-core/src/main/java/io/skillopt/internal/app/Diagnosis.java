package io.skillopt.internal.app;

/** One line of the doctor's report. */
public record Diagnosis(String check, Status status, String message) {
  public enum Status {
    OK,
    WARNING,
    FAILED
  }
}
