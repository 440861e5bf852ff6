package io.skillopt.support.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TermsTest {
  @Test
  void inflectionsCaseAndWidthDoNotMatter() {
    assertThat(Terms.of("Committed the ＤＥＰＥＮＤＥＮＣＩＥＳ, updating tests"))
        .isEqualTo(Terms.of("commit dependency update test"));
  }

  @Test
  void chineseIsComparedByPairsAndMeetsEnglish() {
    assertThat(Similarity.of("给订单表加折扣字段", "给退款表加折扣字段")).isBetween(0.3, 0.79);
    assertThat(Similarity.of("给订单表加折扣字段", "解释一下登录流程")).isZero();
    assertThat(Similarity.of("请帮我测试", "test it")).isOne();
  }

  @Test
  void aDotInANameEndsNoSentence() {
    assertThat(Sentences.of("See app.ts, e.g. `a. b`. Why?好。行"))
        .containsExactly("See app.ts, e.g. `a. b`.", "Why?", "好。", "行");
  }

  @Test
  void theIndexFindsWhatComparingAllPairsFinds() {
    Random random = new Random(1);
    List<TermSet> known = new ArrayList<>();
    Neighbours<TermSet> index = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    int twins = 0;
    for (int i = 0; i < 300; i++) {
      TermSet bag =
          TermSet.of(random.ints(9, 0, 12).mapToObj(n -> "w" + n).collect(Collectors.toSet()));
      boolean expected =
          known.stream().anyMatch(other -> other.jaccard(bag) >= Similarity.NEAR_DUPLICATE);
      assertThat(index.nearest(bag).isPresent()).isEqualTo(expected);
      twins += expected ? 1 : 0;
      known.add(bag);
      index.add(bag, bag);
    }
    assertThat(twins).isBetween(30, 270);
  }
}
