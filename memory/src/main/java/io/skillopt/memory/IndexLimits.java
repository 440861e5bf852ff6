package io.skillopt.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;

/** How large the index may be. */
record IndexLimits(int lines, int bytes) {
  static final Setting<Integer> LINES =
      Setting.integer("memory_index_lines", "The most lines in the memory index.", 10)
          .withDefault(30);
  static final Setting<Integer> BYTES =
      Setting.integer("memory_index_bytes", "The most bytes in the memory index.", 1024)
          .withDefault(4096);

  static IndexLimits of(Context context) {
    return new IndexLimits(context.get(LINES), context.get(BYTES));
  }

  boolean exceededBy(String index) {
    return index.lines().count() > lines || index.getBytes(UTF_8).length > bytes;
  }
}
