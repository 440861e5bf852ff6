package io.skillopt.skills;

import io.skillopt.support.text.Terms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words that give a text its subject: English stems, and pairs of Chinese characters. */
final class Keywords {
  private static final Pattern WORD =
      Pattern.compile("\\p{IsHan}+|[\\p{L}\\p{N}&&[^\\p{IsHan}]][\\p{L}\\p{N}+#'&&[^\\p{IsHan}]]*");
  private static final Pattern CHINESE_FILLER =
      Pattern.compile(
          "帮我|帮忙|给我|麻烦|一下|一个|一份|这个|那个|这些|这份|这段|这篇|我们|可以|能不能|怎么|如何|什么|需要|使用|用户|用于|技能|然后|请(?!求)|[的了吗呢吧啊把和与或我你是在时当]");

  private Keywords() {}

  /** Returns each term with the word that it was first seen as. */
  static Map<String, String> of(String text) {
    Map<String, String> terms = new LinkedHashMap<>();
    Matcher words = WORD.matcher(CHINESE_FILLER.matcher(text.replace('’', '\'')).replaceAll(" "));
    while (words.find()) {
      String word = words.group().replaceFirst("'+$", "");
      String lower = word.toLowerCase(Locale.ROOT);
      if (Character.UnicodeScript.of(word.codePointAt(0)) == Character.UnicodeScript.HAN) {
        int[] points = word.codePoints().toArray();
        for (int i = 0; i + 1 < points.length; i++) {
          terms.put(new String(points, i, 2), new String(points, i, 2));
        }
      } else if (word.length() > 1 && !WordLists.STOP_WORDS.contains(lower)) {
        terms.putIfAbsent(Terms.stem(lower.replaceFirst("'s$", "")), word);
      }
    }
    return terms;
  }

  /** Returns the words of a text whose terms another text lacks. */
  static List<String> missing(String text, String from) {
    Map<String, String> terms = of(text);
    terms.keySet().removeAll(of(from).keySet());
    return List.copyOf(terms.values());
  }

  /** Returns the share of a text's terms that another text has; 1 if there are none. */
  static double coverage(String text, String by) {
    int all = of(text).size();
    return all == 0 ? 1 : (double) (all - missing(text, by).size()) / all;
  }
}
