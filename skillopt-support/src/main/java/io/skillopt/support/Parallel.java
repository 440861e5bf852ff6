package io.skillopt.support;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a list on several threads. The caller works too, so a busy executor cannot starve it. */
public final class Parallel {
  /** The work on one item. */
  @FunctionalInterface
  public interface Step<T, R> {
    R apply(T item) throws InterruptedException;
  }

  private Parallel() {}

  /** Returns the results in order. After a failure no item is begun, and those begun finish. */
  public static <T, R> List<R> map(Executor executor, int threads, List<T> items, Step<T, R> step)
      throws InterruptedException {
    Map<Integer, R> results = new ConcurrentHashMap<>();
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    Callable<Boolean> worker =
        () -> {
          try {
            for (int i = next.getAndIncrement();
                i < items.size() && failure.get() == null;
                i = next.getAndIncrement()) {
              if (Thread.interrupted()) {
                throw new InterruptedException();
              }
              results.put(i, step.apply(items.get(i)));
            }
          } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
          }
          return true;
        };
    List<FutureTask<Boolean>> workers =
        Stream.generate(() -> new FutureTask<>(worker))
            .limit(Math.max(1, Math.min(threads, items.size())))
            .toList();
    try {
      workers.stream().skip(1).forEach(executor::execute);
      for (FutureTask<Boolean> each : workers) {
        each.run(); // Does nothing if the executor has begun it.
        each.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException interrupted) {
        throw interrupted;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    } finally {
      workers.forEach(each -> each.cancel(true));
    }
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
    return List.copyOf(new TreeMap<>(results).values());
  }
}
