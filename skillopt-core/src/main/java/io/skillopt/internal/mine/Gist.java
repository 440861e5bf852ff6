package io.skillopt.internal.mine;

import io.skillopt.support.text.Terms;
import java.util.Set;

/** What an instruction is about, once the words that every instruction uses are taken out. */
public final class Gist {
  private static final Set<String> INSTRUCTING =
      Terms.of(
          """
          actually again already always any anymore anything avoid belong better cause codebase complaint convention
          correct ever every everything everywhere forget forgot forward future give hate instead
          keep like make many mean meant mistake more much must need never next nope okay only other
          prefer project put rather really remember repeat repo repository right rule said say stick
          still stop sure switch team tell thank thing time told use used using want way wrong
          以后 今后 下次 应该 必须 一律 统一 记住 记得 说过 已经 之前 怎么 为什么 什么 多少 使 对 错 再 说 里 一直
          直接 每次 咱 边 改 得 只 能 而 采 一下 可以 喜欢 希望 指出 样指""");

  private static final Set<String> BREVITY =
      Terms.of("concise brief briefer terse verbose wordy chatty shorter 简洁 简短 精简 啰嗦 罗嗦 冗长 废话");

  private Gist() {}

  /** Returns the terms that tell this instruction from others. */
  public static Set<String> of(String instruction) {
    Set<String> terms = Terms.of(instruction);
    terms.removeAll(INSTRUCTING);
    if (terms.removeAll(BREVITY)) {
      terms.add("concis");
    }
    return terms;
  }
}
