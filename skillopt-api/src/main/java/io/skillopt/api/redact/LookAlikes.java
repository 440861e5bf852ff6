package io.skillopt.api.redact;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises what stands where a secret could: placeholders, paths and ids. */
final class LookAlikes {
  /** One of these in a value makes it a placeholder. */
  private static final Set<String> PLACEHOLDERS =
      Words.setOf(
          """
          your yours example placeholder changeme change changeit replace replaceme insert here
          todo tbd fixme redacted masked hidden removed omitted filtered dummy fake sample paste
          enter xxx xxxx yourpassword yourtoken yourkey yourapikey""");

  /** A value made of these alone names a secret, or its type or absence. */
  private static final Set<String> GENERIC =
      Words.setOf(
          """
          a an the my some new old db user username api access auth app client test mock foo bar
          password passwd passphrase pass pwd pw secret secrets token key apikey credential
          credentials mypassword mysecret mytoken value true false yes no on off none null nil
          undefined empty blank unset not set required optional enabled disabled default auto
          string str text int integer number bool boolean bytes char varchar any object unknown
          bearer basic include omit same origin prompt ask stdin env file invalid incorrect wrong
          missing expired correct valid weak strong hashed encrypted plain self this await async
          function lambda input ok failed error reset changed updated n na
          option options flag argument parameter""");

  private static final Set<String> TECHNICAL =
      Words.setOf(
          """
          sha md base utf aes rsa hs rs es ed pbkdf argon bcrypt scrypt oauth x ipv tls tlsv ssl
          http ecdsa hmac pkcs iso rfc cve int uint float python java v win h bit bits byte bytes
          char chars character characters digit digits id gcm cbc scram aws""");

  static final Set<String> EXTENSIONS =
      Words.setOf(
          """
          pem key crt cer pub p12 pfx jks json yaml yml toml txt env ini cfg conf xml md html js
          jsx ts tsx py java kt go rs rb php cs c h cpp sh sql csv log png jpg svg pdf zip gz css
          vue properties com org net io jsonl tmp map woff2 bin""");

  /** Prefixes of ids and digests that services hand out and that open nothing. */
  static final Set<String> ID_PREFIXES =
      Words.setOf(
          """
          req request msg message toolu srvtoolu call chatcmpl cmpl resp rs fc run step thread
          asst file batch msgbatch ftjob vs org proj project user usr cus pi ch py sub si in evt
          event price prod acct txn pm seti card cs ba tr po re sess session conv trace span job
          task order ord inv id uid sha sha1 sha256 sha384 sha512 md5 blake3 h1 commit build pk
          dpl prj team wf ws doc item node pub public cache chunk tmp temp container
          layer blob rev img tx hash""");

  private static final Pattern PUBLIC =
      Words.anyOf(
          "(?:AAAAB3Nza|AAAAC3Nza|AAAAE2Vj|SHA256:|sha256:|pk_live_|pk_test_).*",
          "(?!\\d++$|[A-F]++$)[\\dA-F]{16}", // The id of a GPG key.
          "0x.{40}");

  /** What stands in for a secret although few of its characters spell a word. */
  private static final Pattern STAND_INS =
      Words.anyOf(
          "\\$[A-Z_]++|%[A-Z_]++%|\\$\\{\\w++(?::?[-?]\\w*+)?}", // A variable.
          "[{<](?:[a-z_]++|[A-Z_]++)[}>]", // A slot in a template.
          "[{(]b?[\"'][\\w-]{2,}+[\"'](?:[:,) ].*)?", // An object or a tuple.
          "[~.]{0,2}/[A-Za-z][a-z]{2,}+/[\\w./-]*+", // A path.
          "(?!.*[A-Za-z\\d]{4})/\\^.*[+*}]\\$/[gimu]*+", // The pattern that it must match.
          "[*xX. -]++", // A mask.
          "ENC(?:\\([\\w+/=]{16,}+\\)?|\\[[A-Z\\d_]++(?:,.*)?)"); // What a tool has encrypted.

  /** What code keeps under a name such as "token". A password may have any of these forms. */
  private static final Pattern CONSTANTS =
      Words.anyOf(
          "(?:qr)?/[\\^\\[\\\\].*[$+*\\])?]/[gimu]*+", // A regular expression, or part of one.
          ".*(?:\\(\\?:[(\\[\\\\]|\\[\\^[^\\]]{1,12}][*+]|\\\\[wds][*+][)$\\\\]).*",
          "(?:\\\\[uU]\\p{XDigit}{4,8}+){1,3}+", // An escaped emoji.
          "-?0x(?:0\\p{XDigit}{7})?\\p{XDigit}{1,8}+", // A bit mask.
          "\\d{1,3}+(?:\\.\\d++)?(?:ms|px|rem|days)", // A quantity.
          // A model's name.
          "(?i:(?:gpt|o[134]\\b|claude|gemini|gemma|llama|mistral|qwen|deepseek|grok)"
              + "(?:[-.]?[rv]?\\d\\d?[bo]?\\b|-20\\d{6}|-(?:mini|pro|flash|opus|sonnet|haiku)){1,6})",
          "\\d{4}-\\d\\d-\\d\\dT[\\d:.+Z-]++", // A time.
          "id=[\\w-]++(?:,.*)?"); // Docker's name for a secret.

  /** A date, a time, a version, a range or an amount. */
  private static final Pattern NUMBER =
      Pattern.compile("\\d[\\d.,:/_+-]*+(?:%|T\\d\\d:[\\d:.+Z-]++)?");

  /** How people make a password of a term, as in {@code python123}. A size in bits is not that. */
  private static final Pattern NUMBERED =
      Pattern.compile("[a-z]{3}(?!(?:128|192|256|384|512)\\b)\\d{3}|[!@#$]");

  private LookAlikes() {}

  /** Returns whether it stands in for a secret that is kept elsewhere, or left out. */
  static boolean isPlaceholder(String value) {
    List<String> words = Words.of(value);
    int digits = Randomness.digits(value);
    boolean variable = value.contains("_") && Chars.hasOnly(value, ~Chars.LOWER & ~Chars.OTHER);
    boolean named = digits == 0 && (Words.anyIn(words, PLACEHOLDERS) || GENERIC.containsAll(words));
    return isTemplate(value)
        || ((named || (variable && digits < 3)) && !Randomness.looksRandom(value));
  }

  static boolean hasPlaceholderWord(String value) {
    return Words.anyIn(Words.of(value), PLACEHOLDERS);
  }

  /** Returns whether its form shows it to stand in for a secret, however oddly it is spelled. */
  static boolean isStandIn(String value) {
    return STAND_INS.matcher(value).matches() || value.contains(Redactor.MARKER);
  }

  /** Returns whether it has the form of something else, which no service gives to a key. */
  static boolean isNoKey(String value) {
    return CONSTANTS.matcher(value).matches() || isMasked(value) || isPublic(value);
  }

  private static boolean isTemplate(String value) {
    char second = Chars.at(value, 1);
    if (value.contains("${") || value.contains("{{") || value.contains("$(")) {
      return true;
    }
    return switch (value.charAt(0)) {
      case '$' -> isName(value.substring(1));
      case '%' -> second == '(' || second == '{' || isName(value.substring(1).replace("%", ""));
      case '#', '@' -> second == '{' || Code.isVariable(value.substring(1));
      case ':', '?', '*', '&', '!' -> isName(value.substring(1)) && Randomness.digits(value) == 0;
      case '<', '{', '[', '(' ->
          !Chars.isDigit(second)
              && (Words.of(value).size() > 1 || Randomness.digits(value) < 3)
              && !Randomness.looksRandom(value);
      default -> false;
    };
  }

  /** Returns whether it is starred or crossed out, as in {@code sk-****abcd}. */
  static boolean isMasked(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    boolean elided =
        value.contains("...") && Randomness.longestRun(value) < 8 && !Plausibility.hasSymbol(value);
    return elided
        || lower.contains("xxxxx")
        || value.contains("***")
        || value.contains("00000000-");
  }

  /** Returns whether it reads as an identifier, or a path of them such as {@code self.key}. */
  static boolean isName(String value) {
    return Chars.all(value, c -> Chars.isWordOrDot(c) || Chars.isOneOf(c, ":?>"))
        && Randomness.digits(value) < 3
        && !Randomness.looksRandom(value);
  }

  /** Returns whether it says where something is: a path, a URL or a resource name. */
  static boolean isLocation(String value) {
    if (value.contains("://") || value.startsWith("arn:") || value.startsWith(":\\", 1)) {
      return true;
    }
    int dot = value.lastIndexOf('.');
    boolean file = dot > 0 && EXTENSIONS.contains(value.substring(dot + 1));
    if (file || value.startsWith("./") || value.startsWith("~/") || value.startsWith("../")) {
      return true;
    }
    int from = value.startsWith("/") || value.startsWith("$") ? 1 : 0;
    int slash = value.indexOf('/', from);
    if (slash < 0) {
      return from == 1 && isName(value.substring(1));
    }
    String folder = value.substring(from, slash);
    boolean folderIsWord =
        folder.length() >= 3 && Chars.hasOnly(folder, Chars.LOWER | Chars.JOINER);
    return Randomness.looksRandom(value)
        ? folderIsWord
            && !value.contains("+")
            && (from == 1 || (folder.length() > 4 && !Randomness.looksRandom(folder)))
        : isName(folder);
  }

  /** Returns whether it is an id or a digest, by its prefix. */
  static boolean isIdentifier(String value) {
    int end = Chars.runEnd(value, 0, Chars::isAlphanumeric);
    return Chars.isOneOf(Chars.at(value, end), "_-:")
        && ID_PREFIXES.contains(value.substring(0, end));
  }

  /** Returns whether it is a public key, a fingerprint or a wallet's address. */
  static boolean isPublic(String value) {
    return PUBLIC.matcher(value).matches();
  }

  /** Returns whether it is a date, a version or a term such as {@code SHA-256}. */
  static boolean isTechnical(String value) {
    if (NUMBER.matcher(value).matches()) {
      return !Chars.hasOnly(value, Chars.DIGIT);
    }
    List<String> words = Words.of(value);
    int dash = value.lastIndexOf('-');
    boolean adjective = dash > 0 && value.endsWith("ed") && isTechnical(value.substring(0, dash));
    return (!words.isEmpty() && TECHNICAL.containsAll(words) && !NUMBERED.matcher(value).find())
        || adjective
        || (value.regionMatches(true, 0, "oauth2", 0, 6) && Randomness.digits(value) == 1);
  }
}
