package io.skillopt.support.text;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The words that say what a text is about. Spaced scripts give lower-case stems without function
 * words. Chinese and Japanese have no spaces, so they give every pair of neighbouring characters
 * between function characters; a pair that is a common programming word gives its English stem, so
 * that requests in both languages meet.
 */
public final class Terms {
  private static final Set<String> FUNCTION_WORDS =
      Set.of(
          """
          a about after all also am an and any are aren as at be because been before being both but
          by can could couldn d did didn do does doesn doing don dont for from had has have he her
          here his how i if in into is isn it its just let ll m me my no nor not now of off on onto
          or our out please pls re s she should shouldn so some t than that the their them then
          there these they this those to too up us ve very was wasn we were what when where which
          while who why will with won would you your"""
              .split("\\s+"));

  private static final String FUNCTION_CHARACTERS = "的了吗呢吧啊呀嘛把被请帮我你您们这那是在和与及或就都也还又很给个些不没别要用";

  private static final Map<String, String> GLOSSARY =
      glossary(
          """
          测试 test 提交 commit 依赖 dependency 安装 install 注释 comment 日志 log 分支 branch 迁移 migration
          接口 api 函数 function 文件 file 目录 directory 配置 config 文档 doc 类型 type 变量 variable
          错误 error 异常 exception 发布 release 发版 release 部署 deploy 版本 version 缩进 indent 空格 space
          格式 format 构建 build 脚本 script 字段 field 金额 amount 价格 price 订单 order 缓存 cache
          修复 fix 添加 add 删除 delete 更新 update 升级 upgrade 重构 refactor 运行 run 代码 code 项目 project
          中文 chinese 英文 english 回答 answer 回复 reply 推送 push 合并 merge 引号 quote 分号 semicolon
          整数 integer 浮点 float 查询 query 模块 module 组件 component 命名 name 仓库 repo 表情 emoji""");

  private Terms() {}

  /** Returns each term once, in order of first use. */
  public static Set<String> of(String text) {
    Set<String> terms = new LinkedHashSet<>();
    String plain = fold(text);
    int start = 0;
    while (start < plain.length()) {
      char first = plain.charAt(start);
      int end = start + 1;
      if (isUnspaced(first)) {
        if (isContent(first)) {
          while (end < plain.length() && isContent(plain.charAt(end))) {
            end++;
          }
          addPairs(plain.substring(start, end), terms);
        }
      } else if (isWordPart(first)) {
        while (end < plain.length() && isWordPart(plain.charAt(end))) {
          end++;
        }
        String word = plain.substring(start, end);
        if (!FUNCTION_WORDS.contains(word)) {
          terms.add(stem(word));
        }
      }
      start = end;
    }
    return terms;
  }

  /** Returns the text in lower case, with full-width and composed forms made plain. */
  public static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }

  /** Returns a text in kebab-case; empty if it has no Latin letter or digit. */
  public static String slug(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .replaceAll("\\p{M}", "")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9]+", "-")
        .replaceAll("^-|-$", "");
  }

  /** Returns only a text's letters and digits, since a model copies spacing and marks loosely. */
  public static String letters(String text) {
    StringBuilder letters = new StringBuilder();
    fold(text).codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
    return letters.toString();
  }

  /** Returns whether the character is kana or Han, which are written without spaces. */
  public static boolean isUnspaced(char c) {
    return (c >= 0x3040 && c <= 0x30ff) || (c >= 0x3400 && c <= 0x9fff);
  }

  /** Returns whether the character belongs to a word of a spaced script. */
  public static boolean isWordPart(char c) {
    return !isUnspaced(c)
        && (Character.isLetterOrDigit(c)
            || (c >= 0x300 && Character.getType(c) == Character.NON_SPACING_MARK));
  }

  private static boolean isContent(char c) {
    return isUnspaced(c) && FUNCTION_CHARACTERS.indexOf(c) < 0;
  }

  private static void addPairs(String run, Set<String> terms) {
    if (run.length() == 1) {
      terms.add(run);
    }
    for (int i = 0; i + 2 <= run.length(); i++) {
      String pair = run.substring(i, i + 2);
      terms.add(GLOSSARY.getOrDefault(pair, pair));
    }
  }

  /** Strips English inflections, so that "committed" and "commits" are both "commit". */
  public static String stem(String word) {
    String stem = word;
    if (stem.length() > 4 && (stem.endsWith("ies") || stem.endsWith("ied"))) {
      return stem.substring(0, stem.length() - 3) + "y";
    }
    if (stem.length() > 3 && stem.endsWith("s") && !stem.endsWith("ss") && !stem.endsWith("us")) {
      stem = stem.substring(0, stem.length() - 1);
    }
    int suffix = stem.endsWith("ing") ? 3 : stem.endsWith("ed") ? 2 : 0;
    if (suffix > 0 && stem.length() - suffix >= 3) {
      int end = stem.length() - suffix;
      char last = stem.charAt(end - 1);
      boolean doubled = end > 3 && last == stem.charAt(end - 2) && "lsfz".indexOf(last) < 0;
      return stem.substring(0, doubled ? end - 1 : end);
    }
    return stem.length() > 3 && stem.endsWith("e") ? stem.substring(0, stem.length() - 1) : stem;
  }

  private static Map<String, String> glossary(String pairs) {
    List<String> words = List.of(pairs.split("\\s+"));
    Map<String, String> glossary = new HashMap<>();
    for (int i = 0; i < words.size(); i += 2) {
      glossary.put(words.get(i), stem(words.get(i + 1)));
    }
    return Map.copyOf(glossary);
  }
}
