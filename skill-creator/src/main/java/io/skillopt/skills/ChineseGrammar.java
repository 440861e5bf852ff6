package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads Chinese instructions. A comma starts a new step before a word of sequence or a clause that
 * leads with a verb; a condition keeps the clauses that follow it.
 */
final class ChineseGrammar implements Grammar {
  private static final String ORDER = "首先|其次|然后|接着|接下来|随后|之后|最后(?!一)|完了|先|再|第[一二三四五六七八九十\\d]+步";
  private static final String SKILL = " ?(?:技能|skill) ?";

  private static final Pattern REQUEST =
      Prose.pattern(
          "(?:请|麻烦|帮我|帮忙|给我|我想要?|我要|我需要|你){0,6}(?:(?:(?:把|将)(?<turned>[^，。]{1,40}?))?(?:做|整理|保存|沉淀|变|写|总结|转|封装|固化)[成为](?:一个|个)?"
              + SKILL
              + "|(?:创建|新建|做|写|生成|建|弄)?(?:一个|个)(?:用于|用来|关于)?(?<kind>[^，。：]{0,40}?)的?"
              + SKILL
              + "|(?:创建|新建|生成|这个)"
              + SKILL
              + ")[吧，,：:。 ]*(?:用于|用来|可以|能够?|帮我)?");
  private static final Pattern NO_SUBJECT =
      Pattern.compile(
          "(?:刚才|刚刚|上面|以上|下面|今天|我们|当前|本次|这[个次份些篇段]?|的|做){0,8}(?:会话|对话|文档|流程|操作|步骤|过程|内容|事情?)?");
  private static final Pattern USE_WHEN =
      Pattern.compile(
          "(?:适用于|用于)(.+)|((?:当|在)?.{2,60}(?:时|的时候))[，,]?就?(?:使用|触发|用)(?:这个|本|此|该)?(?:技能|它)?。?");
  private static final Pattern OCCASION =
      Pattern.compile(
          "(?:我们?)?((?:每当|每次|当)?[^，,：:；]{2,40}?(?:的时候|(?<![小工同及临超按准定实耗用课])时(?![间长区效]))|(?:每当|每次|当(?![前天]))[^，,：:；]{2,40}?(?:之?[前后]|(?=[，,：:]))|(?:收到|接到|遇到)[^，,：:；]{2,30}?后"
              + "|每个?(?:周[一二三四五六日天末]?|星期[一二三四五六日天]?|天|日|月(?:[初底末]|\\d+[号日])?|季度[初末]?|工作日)(?:早上|上午|中午|下午|晚上|下班前|凌晨)?(?:[\\d一二三四五六七八九十]+点半?)?)[，,：: ]?");
  private static final Pattern PURPOSE = Pattern.compile("(?:为了|要想)([^，,：:]{2,30})[，,：:]");
  private static final Pattern STATEMENT =
      Pattern.compile("(?:最终|最后)?的?(输入|输出|产出|结果|工具|前提|完成标准)(?:是|为|包括|有)(.+)|需要用到(.+)");
  private static final Pattern SEQUENCED =
      Pattern.compile("(?:我们?|你)?(?:需要|要|会)?(?:" + ORDER + ")");
  private static final Pattern FILLER =
      Pattern.compile(
          "(?:(?:"
              + ORDER
              + "|并且|并(?![发行])|同时|另外|还要|现在|顺便|麻烦|请(?![求假])|帮我|帮忙|(?:我们?|你)(?![的们])|都|一般|通常|需要|要(?![求点是])|会(?![议话员计])|就|记得|别忘了|能不能)[，,：:、 ]?){0,8}");
  private static final Pattern CONDITION =
      Pattern.compile(
          "如果|若|假如|要是|一旦|万一|否则|对于|针对|对每|遇到|.{1,14}的话|.{0,10}(?:失败|不通过|报错|超过|不一致|有问题|没问题).{0,8}[就则]");
  private static final Pattern RULE =
      Pattern.compile(
          "不要|不能|不得|不可|不许|不准|不用|别|禁止|严禁|切勿|切记|千万|绝不|绝对|永远|始终|必须|务必|一定|注意|避免|只能|只用|统一|一律|以后|每次都|所有");
  private static final Pattern DUTY =
      Pattern.compile(
          "必须|务必|不要|不能|不得|不许|不准|禁止|一定要|一律|都要|应该|不超过|统一用|(?<=..)(?<![需只想主重摘纪必概])要(?![求点是素])");
  private static final Pattern PREPOSITION =
      Pattern.compile("把|将|用|使用|从|在|按|给|对|向|往|去|到|根据|通过|让|跟|和|与|逐|依次|分别|自动|手动|批量|直接|立即|为");
  private static final Pattern UNFINISHED =
      Pattern.compile(".*(?:[^最然]后|[^提当目]前|(?<![小工同及临按准定实耗用课])时|的时候|的话)$|(?:根据|按照|对于|针对|为了).*");
  private static final Pattern JOINT =
      Pattern.compile("[，,] ?| ?(?:[；;→]|->) ?|、(?=再|然后)|(?<=[^，,；; ])(?=然后|接着)");

  @Override
  public Optional<Lead> request(String sentence) {
    Matcher request = REQUEST.matcher(sentence);
    if (!request.lookingAt()) {
      return Optional.empty();
    }
    String called =
        Objects.requireNonNullElse(
            request.group("turned"), Objects.toString(request.group("kind"), ""));
    return Optional.of(
        new Lead(
            Prose.without(NO_SUBJECT, called).isEmpty()
                ? ""
                : called.replaceFirst("^(?:刚才|刚刚|这个|这次|我们?)的?", ""),
            Prose.bare(sentence.substring(request.end()))));
  }

  @Override
  public Optional<Lead> occasion(String sentence, boolean opening) {
    Matcher use = USE_WHEN.matcher(sentence);
    if (use.matches() && (use.group(2) != null || !opening)) {
      return Optional.of(
          new Lead(Prose.bare(Objects.requireNonNullElse(use.group(1), use.group(2))), ""));
    }
    Matcher occasion = OCCASION.matcher(Prose.mask(sentence));
    if (!opening || isSequenced(sentence) || !occasion.lookingAt()) {
      return Optional.empty();
    }
    return Optional.of(
        new Lead(
            sentence.substring(occasion.start(1), occasion.end(1)),
            sentence.substring(occasion.end()).replaceFirst("^的", "")));
  }

  @Override
  public Optional<Lead> purpose(String sentence) {
    Matcher purpose = PURPOSE.matcher(sentence);
    return purpose.lookingAt()
        ? Optional.of(new Lead(purpose.group(1), sentence.substring(purpose.end())))
        : Optional.empty();
  }

  @Override
  public String headline(String text) {
    return imperative(Prose.bare(text).replaceFirst("^(?:这是|以下是|下面是)?(?:我们?的|如何|怎么|怎样)?", ""))
        .replaceFirst("(?<=..)(?:的(?:流程|步骤|方法|做法)|的?(?:操作)?(?:手册|指南))?(?:是这样的?|如下|是)?$", "");
  }

  @Override
  public Optional<Map.Entry<Part, String>> statement(String sentence) {
    Matcher match = STATEMENT.matcher(sentence);
    if (!match.matches()) {
      return Optional.empty();
    }
    return match.group(1) == null
        ? Optional.of(Map.entry(Part.TOOLS, match.group(3)))
        : Part.labelled(match.group(1)).map(part -> Map.entry(part, match.group(2)));
  }

  @Override
  public List<String> clauses(String sentence) {
    String masked = Prose.mask(sentence);
    List<String> clauses = new ArrayList<>();
    Matcher joint = JOINT.matcher(masked);
    int from = 0;
    for (int seen = 0; seen < MOST_JOINTS && joint.find(); seen++) {
      String left = imperative(masked.substring(from, joint.start()));
      String right = JOINT.split(Prose.head(masked.substring(joint.end()), 200), 2)[0];
      if (!left.isEmpty() && (joint.group().matches(".*[；;→>].*") || separates(left, right))) {
        clauses.add(sentence.substring(from, joint.start()));
        from = joint.end();
      }
    }
    clauses.add(sentence.substring(from));
    return clauses;
  }

  private boolean separates(String left, String following) {
    String right = imperative(following);
    boolean conditional = CONDITION.matcher(left).lookingAt();
    boolean oneClause = !left.matches(".*[，,].*");
    if (oneClause
        && (UNFINISHED.matcher(left).matches() || (conditional && !left.matches(".*[就则].*")))) {
      return false;
    }
    if (isSequenced(following)
        || following.matches(".{1,10}完[以之]?后再.*")
        || statement(following).isPresent()) {
      return true;
    }
    if (CONDITION.matcher(right).lookingAt()) {
      return !right.startsWith("否则");
    }
    if (conditional || isRule(left)) {
      return false;
    }
    return right.matches("(?:注意|千万|切记|禁止|严禁|务必|一定).{4,}")
        || (!isRule(right) && isAction(right) && !following.matches("(?:并|每[一张条项个]).*"));
  }

  @Override
  public String imperative(String clause) {
    return Prose.without(FILLER, clause.strip())
        .replaceFirst("(?:吧|吗|好吗|就行了?|就好了?|就可以了?)[。！？]?$", "");
  }

  @Override
  public boolean isSequenced(String clause) {
    return SEQUENCED.matcher(clause).lookingAt();
  }

  @Override
  public boolean isAction(String clause) {
    if (clause.matches("[^，,]{1,12}(?<![不但还总于要])是(?!否|不是).*")) {
      return false;
    }
    boolean led =
        PREPOSITION.matcher(clause).lookingAt()
            || CONDITION.matcher(clause).lookingAt()
            || clause.matches("[!-~].*|.{1,10}后.+");
    return clause.startsWith("`")
        || clause.matches("(?:把|将|使?用).{2,}")
        || Lexicon.CHINESE_VERBS.stream().anyMatch(led ? clause::contains : clause::startsWith);
  }

  @Override
  public boolean isRule(String clause) {
    String first = JOINT.split(Prose.mask(clause), 2)[0];
    return RULE.matcher(clause).lookingAt()
        || (DUTY.matcher(first).find()
            && !CONDITION.matcher(clause).lookingAt()
            && !first.matches("(?:确认|检查|看|判断).*"));
  }

  @Override
  public String gist(String step) {
    List<String> clauses = Prose.split(step, Pattern.compile("[，,：:；。]"));
    return clauses.stream()
        .filter(clause -> !UNFINISHED.matcher(clause).matches())
        .findFirst()
        .orElse(Prose.bare(step))
        .replaceAll("（[^）]*）", "");
  }
}
