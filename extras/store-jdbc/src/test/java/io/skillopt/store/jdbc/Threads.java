package io.skillopt.store.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs work at the same time. */
final class Threads {
  @FunctionalInterface
  interface Work<T> {
    void run(T item) throws Exception;
  }

  private Threads() {}

  /** Gives each item a thread, and throws what any of them threw. */
  static <T> void each(List<T> items, Work<T> work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(items.size());
    ExecutorService threads = Executors.newFixedThreadPool(items.size());
    try {
      List<Callable<T>> calls = new ArrayList<>();
      for (T item : items) {
        calls.add(
            () -> {
              start.await();
              work.run(item);
              return item;
            });
      }
      for (Future<T> done : threads.invokeAll(calls)) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
