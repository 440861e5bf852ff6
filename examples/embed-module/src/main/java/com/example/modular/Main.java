package com.example.modular;

import io.skillopt.Offer;
import io.skillopt.Skillopt;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.source.Feedback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Learns one rule from a scripted model. Its arguments are a project's folder and a gate's name.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path project = Path.of(arguments[0]);
    Backend backend = request -> Reply.of(Script.answer(request.prompt()));
    try (Skillopt skillopt =
        Skillopt.builder(project).backend(backend).gate(arguments[1]).build()) {
      for (String library : List.of("zod", "pino", "dayjs", "nanoid", "sharp", "ky", "vitest")) {
        skillopt.record(library, "Install " + library, "Done.");
      }
      String turn = skillopt.record("monday", "Install left-pad", "Ran npm install.");
      skillopt.record("monday", turn, Feedback.negative("Always use pnpm."));

      skillopt.run();
      for (Offer offer : skillopt.offers()) {
        System.out.println(offer.verdict() + "\n" + offer.diff());
        if (offer.verdict() == Offer.Verdict.PROVEN) {
          skillopt.adopt(offer.id());
        }
      }
      System.out.println(skillopt.instructions());
    }
  }
}
