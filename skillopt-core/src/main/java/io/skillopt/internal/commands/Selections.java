package io.skillopt.internal.commands;

import io.skillopt.api.operation.Arguments;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads which rules a command's arguments mean. */
final class Selections {
  private Selections() {}

  static Selection of(Host host, Arguments arguments) throws IOException {
    String staging = arguments.text("staging");
    return new Selection(
        staging.isEmpty()
            ? Optional.empty()
            : Optional.of(new Rules(host).area().find(staging, host.typedPath(staging))),
        arguments.list("rule").stream()
            .flatMap(ids -> Stream.of(ids.split("[,\\s]+")))
            .filter(id -> !id.isEmpty())
            .map(id -> id.toLowerCase(Locale.ROOT))
            .toList(),
        arguments.list("skill"),
        arguments.flag("allSkills"),
        arguments.flag("legacy"));
  }

  /** Returns the folder that was named, or else the latest. */
  static Optional<Path> folder(Host host, Selection selection) throws IOException {
    return selection.staging().isPresent() ? selection.staging() : new Rules(host).area().latest();
  }
}
