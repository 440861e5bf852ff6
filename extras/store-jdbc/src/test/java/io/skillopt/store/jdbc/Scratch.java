package io.skillopt.store.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.h2.tools.Server;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An empty database for each test: H2 in memory, or a schema in PostgreSQL. */
final class Scratch implements AfterEachCallback {
  /** The variable that holds PostgreSQL's JDBC URL. */
  static final String POSTGRES = "SKILLOPT_TEST_POSTGRES";

  private final String name = "t" + UUID.randomUUID().toString().replace("-", "");
  private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
  private final Dialect dialect;
  private final String url;
  private Connection admin;

  private Scratch(Dialect dialect, String url) {
    this.dialect = dialect;
    this.url = url.replace("{name}", name);
  }

  /** It ignores letter case, as a careless default might. */
  static Scratch h2() {
    return new Scratch(Dialect.H2, "jdbc:h2:mem:{name};IGNORECASE=TRUE");
  }

  static Scratch postgres() {
    String server = String.valueOf(System.getenv(POSTGRES));
    return new Scratch(
        Dialect.POSTGRESQL,
        server
            + (server.contains("?") ? "&" : "?")
            + "currentSchema={name}&ApplicationName={name}");
  }

  /** Sets the opposite of a pool's defaults. */
  static void strict(HikariConfig config) {
    config.setAutoCommit(false);
    config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
  }

  Dialect dialect() {
    return dialect;
  }

  String name() {
    return name;
  }

  /** Returns a connection that commits by itself and is in no pool. */
  synchronized Sql admin() throws SQLException {
    if (admin == null) {
      admin = DriverManager.getConnection(url);
      opened.push(admin);
      if (dialect == Dialect.POSTGRESQL) {
        new Sql(admin).update("CREATE SCHEMA " + name);
        opened.push(() -> new Sql(admin).update("DROP SCHEMA " + name + " CASCADE"));
      }
    }
    return new Sql(admin);
  }

  /** Returns a new pool of the smallest size that the stores allow. */
  HikariDataSource pool() throws SQLException {
    return pool(config -> {});
  }

  HikariDataSource pool(Consumer<HikariConfig> change) throws SQLException {
    admin();
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(2);
    config.setMinimumIdle(0);
    // The pool does not know H2's code for a session that was ended.
    config.setExceptionOverride(
        new SQLExceptionOverride() {
          @java.lang.Override
          public SQLExceptionOverride.Override adjudicate(SQLException e) {
            return "90121".equals(e.getSQLState())
                ? SQLExceptionOverride.Override.MUST_EVICT
                : SQLExceptionOverride.Override.CONTINUE_EVICT;
          }
        });
    change.accept(config);
    HikariDataSource pool = new HikariDataSource(config);
    opened.push(pool);
    return pool;
  }

  /** Returns the address at which another process finds it. */
  String remoteUrl() throws SQLException {
    admin();
    if (dialect == Dialect.POSTGRESQL) {
      return url;
    }
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    opened.push(server::stop);
    return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:" + name;
  }

  /** Has the database end the sessions that are in a transaction, as a failover would. */
  void endOpenTransactions() throws SQLException, IOException {
    if (dialect == Dialect.POSTGRESQL) {
      admin()
          .finds(
              "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
                  + " WHERE application_name = ? AND state = 'idle in transaction'",
              name);
    } else {
      admin()
          .finds(
              "SELECT ABORT_SESSION(session_id) FROM information_schema.sessions"
                  + " WHERE contains_uncommitted");
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }
}
