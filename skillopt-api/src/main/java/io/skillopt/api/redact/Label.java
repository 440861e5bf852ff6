package io.skillopt.api.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a name says of the value that follows it. */
enum Label {
  /** A person chose the value, so it may look like anything. */
  PASSWORD,
  /** Short for a password, or something else: {@code pass}, {@code pin}. */
  PASSWORD_PERHAPS,
  /** Several words that a person chose or wrote down. */
  PHRASE,
  /** A token, a secret or an API key. */
  CREDENTIAL,
  /** A credential only if the value looks drawn at random: {@code key}. */
  KEY,
  /** Like a key, but only as the parameter of a request: {@code sig}. */
  PARAMETER;

  private static final Set<String> PASSWORDS =
      Words.setOf(
          "password passwd passwort passcode kennwort pswd psw rootpw bindpw senha contrasena psk");
  private static final Set<String> SHORT_PASSWORDS = Words.setOf("pass pwd pw pin");
  private static final Set<String> CREDENTIALS =
      Words.setOf("secret token credential credentials creds authorization bearer jwt apikey totp");
  private static final Set<String> KEYS =
      Words.setOf("key keys tokens secrets auth basic hmac salt pepper sk ak sas pat seed cookie");
  private static final Set<String> PARAMETERS =
      Words.setOf("sig signature sid sessionid session sessid code ticket appid");

  /** Names that end so are labels even when nothing parts the words: {@code PGPASSWORD}. */
  private static final List<String> ENDINGS =
      Words.tokens("password passwd passphrase secret token sessionid sessid pwd pass key auth");

  private static final Set<String> ORDINARY =
      Words.setOf("bypass compass surpass overpass subpass multipass oldpwd monkey turkey hotkey");

  /** Joined to "pass", these make it a password for certain. */
  private static final Set<String> HOLDERS =
      Words.setOf("db user admin root smtp mail ssh store key require pg mysql wifi");

  /** Before "key", these make it a credential. */
  private static final Set<String> SECRET_KEYS =
      Words.setOf(
          """
          api secret private priv access account auth app application client consumer master
          encryption enc signing shared preshared license licence subscription admin service
          deploy hmac jwt aes crypto session webhook write ingest unseal recovery activation""");

  /** Before "key", "token" or "secret", these make it something anyone may see. */
  private static final Set<String> OPEN =
      Words.setOf(
          """
          public pub publishable primary foreign unique cache idempotency sort partition object
          row site gpg pgp host dedup deduplication project issue translation lookup index map
          hash range shard group query message page next continuation pagination cancel
          cancellation sync resume eos bos pad unk sep cls mask max design existing pull kms
          correlation composite lock item authorized commit recv socket websocket""");

  /** Before "password", these make it the name of a button or a message. */
  private static final Set<String> ACTIONS =
      Words.setOf("forgot show hide reset change require invalid wrong enter missing");

  /** After a label, these leave its meaning as it is. */
  private static final Set<String> SAME =
      Words.setOf(
          """
          value val str string base b hex raw plain plaintext text data prod production dev test
          staging stage live local old new confirm confirmation default current backup v phrase""");

  /** After a label, these say that the value only describes the secret. */
  private static final Set<String> ABOUT =
      Words.setOf(
          """
          name names id ids file path dir url uri endpoint type count length len size ref arn env
          var field header prefix label hint policy format algorithm alg version expiry expires
          ttl timeout limit fingerprint hash digest sha checksum address pattern regex stdin etag
          store provider method mode class alias uuid nonce""");

  /** Returns the words that can make a name a label. */
  static List<String> words() {
    List<String> words = new ArrayList<>(List.of("passphrase", "phrase", "mnemonic"));
    for (Set<String> kind : List.of(PASSWORDS, SHORT_PASSWORDS, CREDENTIALS, KEYS, PARAMETERS)) {
      words.addAll(kind);
    }
    return words;
  }

  /** Returns the label in which a longer word ends, if any. */
  static @Nullable String endingOf(String word) {
    for (String ending : ENDINGS) {
      if (word.length() > ending.length() && word.endsWith(ending)) {
        return ending;
      }
    }
    return null;
  }

  /** Returns whether whatever is assigned to it, short of a placeholder or code, is secret. */
  boolean isCertain() {
    return this != KEY && this != PARAMETER;
  }

  boolean isChosenByPeople() {
    return this == PASSWORD || this == PASSWORD_PERHAPS || this == PHRASE;
  }

  /** Returns the meaning of the name that has these words and starts at this index, if any. */
  static @Nullable Label of(List<String> words, String text, int start) {
    boolean exact = true;
    for (int i = words.size() - 1; i >= 0; i--) {
      String word = words.get(i);
      String before = i > 0 ? words.get(i - 1) : qualifier(text, start);
      Label label = ofWord(word, before, i > 0);
      if (label == KEY
          && exact
          && i > 0
          && text.startsWith("_AUTH", Chars.wordEnd(text, start, 96) - 5)) {
        return PASSWORD_PERHAPS; // REDIS_AUTH is a password, and SMTP_AUTH a method.
      }
      if (label != null) {
        return exact ? label : label.loosened();
      }
      if (word.equals("id") && before.equals("secret")) {
        return CREDENTIAL; // Vault's name for a role's password.
      }
      if (ABOUT.contains(word)) {
        return null;
      }
      exact &= SAME.contains(word);
    }
    return null;
  }

  private @Nullable Label loosened() {
    return switch (this) {
      case PASSWORD -> PASSWORD_PERHAPS;
      case CREDENTIAL, KEY -> KEY;
      default -> null;
    };
  }

  private static String qualifier(String text, int start) {
    boolean joined = Chars.isOneOf(Chars.at(text, start - 1), " .");
    return joined ? Chars.wordBefore(text, start - 1) : "";
  }

  private static @Nullable Label ofWord(String word, String before, boolean compound) {
    Label label = ofWholeWord(word, before, compound);
    String ending = endingOf(word);
    if (label != null || ending == null || ORDINARY.contains(word)) {
      return label;
    }
    String head = word.substring(0, word.length() - ending.length());
    return ofWholeWord(ending, head, !ending.equals("pass") || HOLDERS.contains(head));
  }

  private static @Nullable Label ofWholeWord(String word, String before, boolean compound) {
    if (PASSWORDS.contains(word)) {
      return compound && ACTIONS.contains(before) ? PASSWORD_PERHAPS : PASSWORD;
    }
    if (SHORT_PASSWORDS.contains(word)) {
      return compound && !word.equals("pin") ? PASSWORD : PASSWORD_PERHAPS;
    }
    if (word.equals("passphrase")
        || word.equals("mnemonic")
        || (word.equals("phrase") && List.of("pass", "seed", "recovery").contains(before))) {
      return PHRASE;
    }
    if (PARAMETERS.contains(word)) {
      boolean grant =
          word.equals("code")
              && (before.startsWith("auth")
                  || List.of("access", "recovery", "backup").contains(before));
      return grant ? KEY : PARAMETER;
    }
    if (CREDENTIALS.contains(word)) {
      return OPEN.contains(before) && !word.equals("apikey") ? null : CREDENTIAL;
    }
    if (!KEYS.contains(word) || OPEN.contains(before)) {
      return null;
    }
    return word.startsWith("key") && SECRET_KEYS.contains(before) ? CREDENTIAL : KEY;
  }
}
