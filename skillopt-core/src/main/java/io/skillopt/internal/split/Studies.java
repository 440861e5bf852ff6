package io.skillopt.internal.split;

import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Study;
import java.util.List;

/** Plans what a night studies. */
public final class Studies {
  private Studies() {}

  /** Returns the studies of a tasks file. */
  public static List<Study> ofFile(Host host, List<Entry> entries) {
    return OwnStudies.of(
        OwnStudies.withoutRepeats(entries, host::warn), host.context().get(Keys.FANOUT));
  }
}
