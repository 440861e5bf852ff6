package io.skillopt.store.jdbc;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.function.Executable;

/** A data source that shows a test each statement and commit, which the test may fail. */
final class Wire {
  static final String COMMIT = "COMMIT";
  static final String COMMITTED = "COMMITTED";

  static final String OUTAGE = "the connection broke";

  @FunctionalInterface
  interface Tap {
    /**
     * Hears a statement followed by its text arguments, or {@link #COMMIT} and {@link #COMMITTED}.
     */
    void hear(String event) throws SQLException, IOException;
  }

  final DataSource source;
  volatile Tap tap = event -> {};

  Wire(DataSource real) {
    source = tapped(DataSource.class, real, new StringBuilder());
  }

  /** Lets some events pass and fails the next. The result tells whether it has come to that. */
  AtomicBoolean failOnceAfter(int events) {
    AtomicInteger left = new AtomicInteger(events);
    AtomicBoolean failed = new AtomicBoolean();
    tap =
        event -> {
          if (left.getAndDecrement() == 0) {
            failed.set(true);
            throw new SQLException(OUTAGE, "08006");
          }
        };
    return failed;
  }

  /** Returns the statements that some work runs. */
  List<String> statementsOf(Executable work) throws Throwable {
    List<String> heard = new CopyOnWriteArrayList<>();
    tap = heard::add;
    work.execute();
    tap = event -> {};
    return heard.stream().filter(event -> !event.startsWith(COMMIT)).toList();
  }

  private <T> T tapped(Class<T> type, Object real, StringBuilder statement) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              String name = method.getName();
              if (name.equals("setObject") && arguments[1] instanceof String text) {
                statement.append(" <").append(text).append('>');
              } else if (name.startsWith("execute")) {
                tap.hear(statement.toString());
              } else if (name.equals("commit")) {
                tap.hear(COMMIT);
              }
              Object result;
              try {
                result = method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
              if (name.equals("commit")) {
                tap.hear(COMMITTED);
              }
              return switch (name) {
                case "getConnection" -> tapped(Connection.class, result, statement);
                case "prepareStatement" ->
                    tapped(
                        PreparedStatement.class, result, new StringBuilder((String) arguments[0]));
                default -> result;
              };
            }));
  }
}
