package io.skillopt.api.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The prefixes by which services make their credentials recognisable. */
final class Vendors {
  /** Nothing else starts so: a short rest is enough, as when a key is cut off. */
  private static final String DISTINCT =
      """
      sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or- sk-lf- sk_live_ sk_test_ rk_live_ rk_test_
      whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glcbt- gloas- glft-
      glimt- glsoat- glagent- glffct- glsa_ glc_ xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxp- xoxr-
      xoxs- xapp- AIza GOCSPX- ya29. dop_v1_ doo_v1_ dor_v1_ dckr_pat_ dckr_oat_ gsk_ pypi-Ag
      shpat_ shpca_ shppa_ shpss_ hvs. hvb. hvr. pplx- nvapi- tvly- lsv2_ lin_api_ lin_oauth_
      PMAK- ATATT ATCTT ATBB sntrys_ sntryu_ sq0atp- sq0csp- xkeysib- xsmtpsib- pscale_ tskey-
      rubygems_ NRAK- NRII- NRAA- figd_ sbp_ sb_secret_ dp.pt. dp.st. dp.sa. dp.ct. dp.scim.
      AGE-SECRET-KEY- CFPAT- CLOJARS_ EZAK EZTK FLWSECK- FLWSECK_ HRKU- pcsk_ bkua_ CCIPAT_
      shippo_live_ shippo_test_ duffel_live_ duffel_test_ rzp_live_ APP_USR- ops_eyJ sk.eyJ
      tk.eyJ dt0c01. dt0s01. sgp_ sqp_ squ_ sqa_ nfp_ fm1r_ fm2_ fo1_ pul- tfp_ rdme_
      access_token$ amzn.mws.  wandb_v1_ GR1348941 Atza| Atzr|""";

  /** Names start so too: the rest must be long and look drawn at random. */
  private static final String COMMON =
      """
      sk- sk_ hf_ npm_ r8_ xai- fw_ csk- pa- jina_ fc- re_ ntn_ secret_ key- pat- pat_ api- SG.
      sl. rnd_ napi_ npg_ vcp_ phx_ pnu_ pnb_ cio oy2 dapi s. EAA AKCp cmVmdGtu LTAI AKID AKLT
      AKTP ABSK bce-v3/ 1//0 AQVN y0_ AAAAAAAAAAAAAAAAAAAAA ico- tgp_v1_ esecret_ hf- ak- as-""";

  private static final List<List<Prefix>> BY_FIRST_CHARACTER = index();

  /**
   * The start of a credential.
   *
   * @param distinct whether nothing but a credential starts so
   */
  record Prefix(String text, boolean distinct) {}

  private Vendors() {}

  private static List<List<Prefix>> index() {
    List<List<Prefix>> index = Stream.<List<Prefix>>generate(ArrayList::new).limit(128).toList();
    Words.setOf(DISTINCT).forEach(text -> index.get(text.charAt(0)).add(new Prefix(text, true)));
    Words.setOf(COMMON).forEach(text -> index.get(text.charAt(0)).add(new Prefix(text, false)));
    index.forEach(prefixes -> prefixes.sort((a, b) -> b.text.length() - a.text.length()));
    return index;
  }

  /** Returns the longest prefix that starts at this letter or digit. */
  static @Nullable Prefix at(String text, int i) {
    for (Prefix prefix : BY_FIRST_CHARACTER.get(text.charAt(i))) {
      if (text.startsWith(prefix.text(), i)) {
        return prefix;
      }
    }
    return null;
  }
}
