package io.skillopt.internal.mine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class DetectorTest {
  @Test
  void labelsTheMessagesThatTheCuesWereWrittenAgainst() throws IOException {
    LabelledMessages result = LabelledMessages.score("messages-tuning.txt");
    System.out.println(result);
    assertThat(result.missed()).isEmpty();
    assertThat(result.falseAlarms()).isEmpty();
  }
}
