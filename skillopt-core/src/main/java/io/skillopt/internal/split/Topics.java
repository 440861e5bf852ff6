package io.skillopt.internal.split;

import io.skillopt.internal.text.Terms;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The kinds of work that a correction can be about, each with the words that ask for it. */
final class Topics {
  private static final List<Set<String>> WORK =
      Stream.of(
              "commit",
              "push branch merge rebase",
              "pr pull",
              "test coverage spec mock fixture 用例 单测",
              "migration column table schema field 迁移",
              "release changelog tag publish",
              "deploy rollout",
              "doc documentation readme docstring",
              "log logging logger",
              "endpoint route handler api",
              "component css button page 页面",
              "dependency install package library upgrade",
              "query sql",
              "review 评审 审查",
              "translate translation 翻译",
              "date timestamp timezone utc 日期 时间 时区")
          .map(Terms::of)
          .toList();

  /** What a correction about the look of code speaks of. It bears on whatever writes code. */
  private static final Set<String> CODE_STYLE =
      Terms.of(
          """
          comment docstring indent tabs spaces semicolon quote naming camelcase snake annotation hints
          export import var const async await exception catch lint linter 注解""");

  private static final Set<String> WRITING_CODE =
      Terms.of("add write implement create refactor fix function class helper module 实现 写 加");

  private Topics() {}

  /** Returns the words of every kind of work that these terms touch. */
  static Set<String> of(Set<String> terms) {
    Set<String> words = new HashSet<>();
    WORK.stream().filter(topic -> !Collections.disjoint(topic, terms)).forEach(words::addAll);
    if (!Collections.disjoint(CODE_STYLE, terms)) {
      words.addAll(WRITING_CODE);
    }
    return words;
  }
}
