package io.skillopt.store.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * A process that runs a tenant's night and adopts, and halts on the way so that it can be killed.
 */
final class Replica {
  static final String HALTED = "halted";

  private Replica() {}

  /** Takes the database's address, the tenant, and a pattern for the statement to halt before. */
  public static void main(String[] arguments) throws Exception {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(arguments[0]);
      pool.setMaximumPoolSize(2);
      Pattern last = Pattern.compile(arguments[2], Pattern.DOTALL);
      AtomicReference<String> heard = new AtomicReference<>("");
      Wire wire = new Wire(pool);
      wire.tap =
          event -> {
            if (!event.startsWith("SELECT")
                && last.matcher(heard.updateAndGet(before -> before + event + "\n")).find()) {
              System.out.println(HALTED);
              System.in.readAllBytes(); // It ends with the test's process, at the latest.
              Runtime.getRuntime().halt(1);
            }
          };
      Service.tenant(new JdbcStateStore(wire.source), arguments[1])
          .setting("auto_adopt", true)
          .build()
          .run();
    }
  }
}
