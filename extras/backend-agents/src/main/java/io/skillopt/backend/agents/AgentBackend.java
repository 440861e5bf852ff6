package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.AutomatedCall;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs one process for each request. The program is found and probed on first use. */
final class AgentBackend implements Backend {
  private record Ready(Program program, Agent.Caller caller) {}

  private final AgentProvider provider;
  private final Context context;
  private final Credentials credentials;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable Ready ready;

  AgentBackend(AgentProvider provider, Context context) {
    this.provider = provider;
    this.context = context;
    credentials = new Credentials(provider, context);
  }

  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    Optional<String> model = request.model().or(() -> context.find(provider.model));
    if (model.isPresent() && !model.get().matches("[\\w@][\\w@.:/+=,\\[\\] -]*")) {
      throw BackendException.fatal("\"" + model.get() + "\" is not a model's name; check model");
    }
    String text = request.system().map(system -> system + "\n\n").orElse("") + request.prompt();
    // No CLI takes a prompt that starts with the marker for a slash command.
    Agent.Question question =
        new Agent.Question(
            text.startsWith(AutomatedCall.MARKER) ? text : AutomatedCall.MARKER + " " + text,
            model,
            request.maxOutputTokens());
    Ready found = ready();
    try (Launch launch = found.program().launch()) {
      return found.caller().ask(launch, question);
    } catch (IOException e) {
      throw cannotRun(e);
    }
  }

  @Override
  public void check() throws BackendException, InterruptedException {
    ready();
  }

  @Override
  public void checkLogin() throws BackendException, InterruptedException {
    List<String> question = provider.agent().loginQuestion();
    Access access = access();
    // A key from a file, a command or a variable needs no login.
    if (question.isEmpty()
        || !access.fingerprint().isEmpty()
        || access.sessionSecrets().stream().anyMatch(context.environment()::containsKey)) {
      return;
    }
    try (Launch launch = ready().program().launch()) {
      if (launch.arguments(question).probe().status() == 1) {
        throw BackendException.fatal(provider.title + " is not logged in");
      }
    } catch (IOException e) {
      throw cannotRun(e);
    }
  }

  @Override
  public Access access() throws BackendException, InterruptedException {
    try {
      return credentials.access();
    } catch (IOException e) {
      throw cannotRun(e);
    }
  }

  @Override
  public String identity() {
    return context.get(provider.path) + " " + context.find(provider.model).orElse("");
  }

  @Override
  public void close() {
    lock.lock();
    try {
      if (ready != null) {
        ready.program().close();
        ready = null;
      }
    } finally {
      lock.unlock();
    }
  }

  private Ready ready() throws BackendException, InterruptedException {
    lock.lockInterruptibly();
    try {
      if (ready == null) {
        ready = probe();
      }
      return ready;
    } catch (IOException e) {
      throw cannotRun(e);
    } finally {
      lock.unlock();
    }
  }

  private Ready probe() throws BackendException, IOException, InterruptedException {
    Program program = Program.find(provider, context, credentials);
    try {
      return new Ready(program, provider.agent().probe(program));
    } catch (BackendException | IOException | InterruptedException | RuntimeException e) {
      program.close();
      throw e;
    }
  }

  private BackendException cannotRun(IOException e) {
    return BackendException.fatal("cannot run " + provider.title + ": " + e.getMessage());
  }
}
